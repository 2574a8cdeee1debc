"""Playing and learning side by side. Neither waits on the other's timing, so a seed repeats."""

from collections.abc import Iterator
from concurrent.futures import Executor
from random import Random

import numpy as np

from tools.tune import native
from tools.tune.learner import Floats, Learner
from tools.tune.native.layout import table_of
from tools.tune.pace import Pace
from tools.tune.tables import practice_table

# In one step, the learner studies the samples so far while the weights from before it play new rounds.
# Those are played in parts, so that whichever thread is free can take one.
ROUNDS_A_TABLE, TABLES_A_PART, PARTS_A_STEP = 10, 25, 8
# The replay buffer holds the latest samples, and each is trained on about REPLAYS times.
BUFFER_SIZE = 1_000_000
REPLAYS = 2.5
BATCH = 1024
# The learning rate climbs to RATE over this many samples, and then falls to nearly nothing.
RATE = 0.001
WARM_UP = 300_000
# The pace is read after every this many rounds.
PACE_EVERY = 80_000


class ReplayBuffer:
    def __init__(self, generator: np.random.Generator) -> None:
        self.rows = np.zeros((BUFFER_SIZE, native.input_count()), np.float32)
        self.targets = np.zeros((BUFFER_SIZE, native.OUTPUTS), np.float32)
        self.added = 0
        self._generator = generator

    def add(self, rows: Floats, targets: Floats) -> None:
        places = np.arange(self.added, self.added + len(rows)) % BUFFER_SIZE
        self.rows[places], self.targets[places] = rows, targets
        self.added += len(rows)

    def batch(self) -> tuple[Floats, Floats]:
        # Samples from a much weaker learner mislead, so early on only the later half are used.
        ages = self._generator.integers(0, min(BUFFER_SIZE, self.added // 2), BATCH)
        places = (self.added - 1 - ages) % BUFFER_SIZE
        return self.rows.take(places, axis=0), self.targets.take(places, axis=0)


def train(learner: Learner, rounds: int, rng: Random, threads: Executor) -> Iterator[int]:
    """Yields the rounds played so far, after each step."""
    buffer = ReplayBuffer(np.random.default_rng(rng.getrandbits(64)))
    step = ROUNDS_A_TABLE * TABLES_A_PART * PARTS_A_STEP
    fresh: list[tuple[Floats, Floats]] = []
    pace = Pace()
    for played in range(0, rounds, step):
        network = learner.network()
        studying = threads.submit(_study, learner, buffer, fresh, 1.01 - played / rounds)
        if played and not played % PACE_EVERY:
            pace.adjust(network, rng)
        parts = [threads.submit(_play, network, pace, rng.getrandbits(64)) for _ in range(PARTS_A_STEP)]
        fresh = [part.result() for part in parts]
        studying.result()
        yield played + step


def _play(network: Floats, pace: Pace, seed: int) -> tuple[Floats, Floats]:
    rng = Random(seed)
    drawn = [practice_table(rng) for _ in range(TABLES_A_PART)]
    tables = [table_of(rules, styles, pace.stalling_cost(rules, len(styles))) for rules, styles in drawn]
    return native.practise(tables, ROUNDS_A_TABLE, network, rng.getrandbits(64))


def _study(learner: Learner, buffer: ReplayBuffer, fresh: list[tuple[Floats, Floats]], left: float) -> None:
    for rows, targets in fresh:
        buffer.add(rows, targets)
    rate = RATE * min(1, buffer.added / WARM_UP) * left
    for _ in range(round(sum(len(rows) for rows, _ in fresh) * REPLAYS / BATCH)):
        learner.learn(*buffer.batch(), rate)
