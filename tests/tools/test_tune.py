import json

import numpy as np
import pytest

from games.bots.hard.calibration import CALIBRATION, kind_of_table
from games.bots.hard.network import WEIGHTS, estimate, share
from games.engine import DURBAN
from tools.tune.__main__ import main
from tools.tune.calibration import TABLES, Forecasts, check, fit
from tools.tune.learner import Learner
from tools.tune.native.layout import Style, table_of


def loaded(path):
    learner = Learner((1, 1), np.random.default_rng(1))
    learner.load(path)
    return learner


def test_the_learner_learns():
    generator = np.random.default_rng(1)
    rows = generator.random((256, 2), np.float32)
    targets = np.abs(rows[:, :1] - rows[:, 1:])
    learner = Learner((2, 16, 8, 1), generator)
    for _ in range(1500):
        learner.learn(rows, targets, 0.01)
    assert np.abs(learner.estimate(rows) - targets).mean() < 0.03


def test_the_bot_judges_as_the_learner_does():
    learner = loaded(WEIGHTS)
    rows = np.random.default_rng(1).random((20, len(learner.average[0])), np.float32) / 4
    chances = [share(output) for row in rows.tolist() for output in estimate([tuple(row)])]
    assert chances == pytest.approx(learner.estimate(rows).ravel().tolist(), abs=0.01)


def test_a_curve_makes_hopeful_chances_come_true():
    generator = np.random.default_rng(1)
    log_odds = generator.normal(0, 1.5, 60_000)
    won = generator.random(len(log_odds)) < 1 / (1 + np.exp(0.3 - 0.6 * log_odds))
    forecasts = Forecasts(log_odds, won, np.arange(len(won)))
    before, after = (float(check(curve, forecasts).split()[1]) for curve in ([0] * 5, fit(forecasts)))
    assert after < 5 < 10 < before


def test_every_kind_of_table_that_is_tuned_has_its_curve_shipped():
    assert list(json.loads(CALIBRATION.read_text())) == [kind_of_table(*table) for table in TABLES]


def test_only_rounds_among_equals_teach_the_chance(native):
    network = loaded(WEIGHTS).network()
    for other, taught in [(Style.LEARNER, True), (Style.GREEDY, False)]:
        _, targets = native.practise([table_of(DURBAN, [Style.LEARNER, other])], 30, network, seed=1)
        standings, chances = targets.T
        assert 0 <= standings.min() < 0.5 < standings.max() <= 1
        assert set(np.isfinite(chances)) == {taught}


def tune(monkeypatch, *arguments):
    monkeypatch.setattr("sys.argv", ["tune", *map(str, arguments)])
    main()


@pytest.mark.long
def test_a_seed_makes_the_same_files_each_time_in_the_shape_that_the_bot_reads(native, tmp_path, monkeypatch):
    monkeypatch.setattr("tools.tune.training.TABLES_A_PART", 1)
    monkeypatch.setattr("tools.tune.training.BUFFER_SIZE", 5000)
    made = []
    for run, seed in enumerate([1, 1, 2]):
        tune(monkeypatch, "--rounds", 240, "--seed", seed, "--out", out := tmp_path / str(run))
        made.append([(out / file.name).read_text() for file in (WEIGHTS, CALIBRATION)])
    assert made[0] == made[1] != made[2]
    new, shipped = loaded(out / WEIGHTS.name), loaded(WEIGHTS)
    assert [layer.shape for layer in new.average] == [layer.shape for layer in shipped.average]


def test_it_says_when_there_is_no_compiler(monkeypatch, capsys):
    monkeypatch.setattr("tools.tune.native.COMPILER", "no-such-cc")
    with pytest.raises(SystemExit):
        tune(monkeypatch)
    assert "no C compiler called no-such-cc" in capsys.readouterr().err
