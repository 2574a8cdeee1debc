"""A small neural network in whole numbers, so that every machine makes the same move."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from struct import Struct

WEIGHTS = Path(__file__).with_name("weights.json")
# Weights and signals are fixed-point numbers with this many bits after the point.
PRECISION = 10
ONE = 1 << PRECISION


class Layer:
    """Each input's weights lie side by side in one long integer, in lanes of 64 bits.

    One multiplication then serves every output, which in pure Python is several times faster than a loop.
    """

    def __init__(self, weights: Sequence[Sequence[int]], biases: Sequence[int]) -> None:
        self._rows = [_side_by_side(row) for row in weights]
        self._biases = _side_by_side(biases) * ONE
        self._signs = _side_by_side([1 << 63] * len(biases))
        self._lanes = Struct(f"<{len(biases)}q")

    def __call__(self, signals: Sequence[int]) -> tuple[int, ...]:
        """The outputs, with twice the precision."""
        total = sum([signal * row for signal, row in zip(signals, self._rows, strict=True) if signal])
        # Adding the sign bits stops a negative lane borrowing from the next. Flipping them takes them off.
        packed = (total + self._biases + self._signs) ^ self._signs
        return self._lanes.unpack(packed.to_bytes(self._lanes.size, "little"))


def judge(numbers: Sequence[float]) -> int:
    """How good an outlook is: higher is better."""
    *hidden, last = _layers()
    signals = [int(number * ONE) for number in numbers]
    for layer in hidden:
        signals = [output >> PRECISION if output > 0 else 0 for output in layer(signals)]
    return last(signals)[0]


@cache
def _layers() -> list[Layer]:
    return [Layer(**layer) for layer in json.loads(WEIGHTS.read_bytes())]


def _side_by_side(numbers: Sequence[int]) -> int:
    return sum(number << 64 * lane for lane, number in enumerate(numbers))
