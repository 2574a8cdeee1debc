import numpy as np
import pytest

from games.bots.hard.network import WEIGHTS, estimate, share
from tools.tune.__main__ import main
from tools.tune.learner import Learner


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


def test_a_refit_makes_one_output_come_true_and_leaves_the_other():
    generator = np.random.default_rng(1)
    rows = generator.random((200_000, 2), np.float32)
    learner = Learner((2, 8, 2), generator)
    before = learner.estimate(rows)
    learner.refit(1, rows, (generator.random(len(rows)) < 0.2).astype(np.float32))
    after = learner.estimate(rows)
    assert after[:, 1].mean() == pytest.approx(0.2, abs=0.03)
    assert (after[:, 0] == before[:, 0]).all()


def test_the_bot_judges_as_the_learner_does():
    learner = loaded(WEIGHTS)
    rows = np.random.default_rng(1).random((20, len(learner.average[0])), np.float32) / 4
    chances = [share(output) for row in rows.tolist() for output in estimate([tuple(row)])]
    assert chances == pytest.approx(learner.estimate(rows).ravel().tolist(), abs=0.01)


def test_tuning_writes_weights_of_the_shape_that_the_bot_reads(tmp_path, monkeypatch):
    monkeypatch.setattr("tools.tune.__main__.ROUNDS_AT_ONCE", 10)
    monkeypatch.setattr("tools.tune.__main__.BUFFER_SIZE", 5000)
    monkeypatch.setattr("sys.argv", ["tune", "--rounds", "20", "--out", str(tmp_path / "weights.json")])
    main()
    new, shipped = loaded(tmp_path / "weights.json"), loaded(WEIGHTS)
    assert [layer.shape for layer in new.average] == [layer.shape for layer in shipped.average]
