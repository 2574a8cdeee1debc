"""`uv run python -m tools.tune`: make the hard bot's weights and calibration."""

from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from shutil import copy, which
from tempfile import TemporaryDirectory
from time import monotonic, process_time

import numpy as np

from games.bots.hard.calibration import CALIBRATION
from games.bots.hard.network import WEIGHTS
from tools.tune import native
from tools.tune.calibration import calibrate
from tools.tune.learner import Learner
from tools.tune.strength import strength
from tools.tune.training import train

ROUNDS = 5_000_000
READINGS = 10
# A trial plays one round for this many of practice. Readings along the way play a tenth of that.
PRACTICE_A_TRIAL_ROUND = 200
SHORTEST_TRIAL = 8


def tune(rounds: int, seed: int, out: Path) -> None:
    began, rng = monotonic(), Random(seed)
    trial = max(SHORTEST_TRIAL, rounds // PRACTICE_A_TRIAL_ROUND)

    def report(heading: str, lines: str) -> None:
        spent = f"{(monotonic() - began) / 60:.1f} minutes, {process_time() / 60:.1f} of CPU"
        print(f"{heading} ({spent})\n{lines}", flush=True)

    sizes = (native.input_count(), *native.HIDDEN, native.OUTPUTS)
    learner = Learner(sizes, np.random.default_rng(rng.getrandbits(64)))
    # The two files belong together, so a run that is stopped must leave `out` as it was.
    with ThreadPoolExecutor(2) as threads, TemporaryDirectory(prefix="tune-") as folder:
        weights, curves = Path(folder, WEIGHTS.name), Path(folder, CALIBRATION.name)
        print(f"Practising {rounds:,} rounds with seed {seed}. The weights so far: {weights}", flush=True)
        readings = 0
        for played in train(learner, rounds, rng, threads):
            if readings < (readings := played * READINGS // rounds) and played < rounds:
                learner.save(weights)
                lines = strength(learner.network(), max(SHORTEST_TRIAL, trial // 10), threads)
                report(f"After {played:,} rounds", lines)
        learner.save(weights)
        learner.load(weights)  # rounded, as the bot will have them
        report(f"Strength, over {trial:,} rounds each", strength(learner.network(), trial, threads))
        lines = calibrate(learner.network(), trial, rng, threads, curves)
        report(f"Chances, over {trial:,} rounds each", lines)
        for made in (weights, curves):
            print("Wrote", copy(made, out))


def main() -> None:
    parser = ArgumentParser(prog="python -m tools.tune", description="Make the hard bot from nothing.")
    parser.add_argument("--rounds", type=int, default=ROUNDS, help=f"to practise (default {ROUNDS:,})")
    parser.add_argument("--seed", type=int, default=1, help="picks every deal and first weight (default 1)")
    parser.add_argument("--out", type=Path, default=WEIGHTS.parent, help="a folder (default: the bot's own)")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error(f"--rounds must be at least 1, not {options.rounds}")
    if not which(native.COMPILER):
        parser.error(f"there is no C compiler called {native.COMPILER}. Install GCC or Clang, or set CC")
    try:
        options.out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        parser.error(f"--out must be a folder: {error}")
    tune(options.rounds, options.seed, options.out)


if __name__ == "__main__":
    main()
