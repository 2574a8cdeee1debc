"""`uv run python -m tools.tune`: learn the hard bot's weights."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from random import Random

import numpy as np
from tqdm import trange

from games.bots.hard.network import WEIGHTS, Estimate
from games.engine import DURBAN
from tools.tune.calibration import calibrate
from tools.tune.learner import Learner
from tools.tune.practice import Round, play_out
from tools.tune.tables import Table, practice_table

HIDDEN = (128, 32)
ROUNDS_AT_ONCE = 500
# The replay buffer holds the latest samples, and each is trained on about REPLAYS times.
BUFFER_SIZE = 2_000_000
REPLAYS = 12
BATCH = 512
# The learning rate climbs over this many samples, and then falls to nearly nothing.
WARM_UP = 300_000
MOST_TO_CALIBRATE = 20_000


def tune(options: Namespace) -> None:
    rng, generator = Random(options.seed), np.random.default_rng(options.seed)
    inputs = len(Round(Table(DURBAN, 1, (0, 0), [None, None]), rng).advance()[0])
    outputs = len(Estimate._fields)
    learner = Learner((inputs, *HIDDEN, outputs), generator)
    if options.start:
        learner.load(options.start)
    rows, targets = np.zeros((BUFFER_SIZE, inputs), np.float32), np.zeros((BUFFER_SIZE, outputs), np.float32)
    learnt = 0
    for played in trange(0, options.rounds, ROUNDS_AT_ONCE, unit="round", unit_scale=ROUNDS_AT_ONCE):
        rounds = [Round(practice_table(rng), rng) for _ in range(ROUNDS_AT_ONCE)]
        play_out(rounds, learner)
        samples = [sample for round in rounds for sample in round.samples()]
        places = np.arange(learnt, learnt + len(samples)) % BUFFER_SIZE
        rows[places] = [numbers for numbers, _ in samples]
        targets[places] = np.clip([target for _, target in samples], 0, 1)
        learnt += len(samples)
        # Samples from a much weaker learner mislead, so early on only the latest are used.
        recent = min(BUFFER_SIZE, max(len(samples), learnt // 2))
        rate = options.rate * min(1, learnt / WARM_UP) * (1.03 - played / options.rounds)
        for _ in range(len(samples) * REPLAYS // BATCH):
            batch = (learnt - 1 - generator.integers(0, recent, BATCH)) % BUFFER_SIZE
            learner.learn(rows[batch], targets[batch], rate)
        learner.save(options.out)
    calibrate(learner, min(options.rounds // 4 + 1, MOST_TO_CALIBRATE), rng)
    learner.save(options.out)


def main() -> None:
    parser = ArgumentParser(prog="python -m tools.tune", description="Learn the hard bot's weights.")
    parser.add_argument("--rounds", type=int, default=100_000, help="how many rounds to practise")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rate", type=float, default=0.001, help="the learning rate at the start")
    parser.add_argument("--start", type=Path, help="weights to carry on from, in place of random ones")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="rewritten as it learns")
    tune(parser.parse_args())


if __name__ == "__main__":
    main()
