"""A small neural network in integer arithmetic, so that every machine makes the same move."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from math import tanh
from pathlib import Path
from struct import Struct
from typing import NamedTuple

WEIGHTS = Path(__file__).with_name("weights.json")
# Weights and signals are fixed-point numbers with this many bits after the point.
PRECISION = 10
ONE = 1 << PRECISION
# A lane has room for outputs up to 2,048, and real ones stay under 100.
LANE = 32


class Estimate(NamedTuple):
    """The network's two outputs, as log-odds. `share` turns either into a number from 0 to 1."""

    standing: int  # in the match, less a cost for stalling. The bot plays by this
    chance: int  # that its side wins the round. `calibration.chance` makes it come true


class Layer:
    """Each input's weights are packed into one big integer, with a lane of bits for each output (SWAR).

    One multiplication then serves every output, which in pure Python is several times faster than a loop.
    """

    def __init__(self, weights: Sequence[Sequence[int]], biases: Sequence[int]) -> None:
        self._rows = [_pack(row) for row in weights]
        self._biases = _pack(biases) * ONE
        self._signs = _pack([1 << LANE - 1] * len(biases))
        self._lanes = Struct(f"<{len(biases)}i")

    def weigh(self, signals: Sequence[int]) -> int:
        """The weighted sums of the inputs, still packed."""
        return sum([signal * row for signal, row in zip(signals, self._rows, strict=True) if signal])

    def outputs(self, weighed: int) -> tuple[int, ...]:
        """Each output with its bias. As sums of products, they are in units of ONE squared."""
        # Adding the sign bits stops a negative lane borrowing from the next. Flipping them takes them off.
        packed = (weighed + self._biases + self._signs) ^ self._signs
        return self._lanes.unpack(packed.to_bytes(self._lanes.size, "little"))


def estimate(outlook: Iterable[tuple[float, ...]]) -> Estimate:
    signals = [int(number * ONE) for topic in outlook for number in topic]
    for layer in _layers():
        outputs = layer.outputs(layer.weigh(signals))
        signals = [output >> PRECISION if output > 0 else 0 for output in outputs]
    return Estimate(*outputs)


def share(log_odds: int) -> float:
    return 0.5 + tanh(log_odds / ONE**2 / 2) / 2


@cache  # loading takes as long as a dozen moves
def _layers() -> list[Layer]:
    return [Layer(**layer) for layer in json.loads(WEIGHTS.read_bytes())]


def _pack(numbers: Sequence[int]) -> int:
    return sum(number << LANE * lane for lane, number in enumerate(numbers))
