from random import Random

import pytest

from games.engine.record import Record
from tests.support.positions import any_match


@pytest.fixture(scope="session")
def records():
    """The starts of matches under random rules, played at random."""
    found = []
    for seed in range(20):
        (_, first), *rest = [step for step, _ in zip(any_match(Random(seed)), range(50), strict=False)]
        moves = tuple(str(move) for move, _ in rest)
        found.append(Record(first.rules, ("Player",) * len(first.hands), first.seed, moves, ()))
    return found
