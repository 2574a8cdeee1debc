"""Building and calling the C copy of the rules and the hard bot. A call lets other threads run."""

import os
import subprocess
from collections.abc import Sequence
from ctypes import CDLL, byref, c_int, c_uint64
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.hard.choices import MOST_CHOICES, PATIENCE, SEARCH_LIMIT
from games.bots.hard.network import Estimate
from games.bots.hard.stakes import FIRST_PLACE, USUAL_LOSS, USUAL_SWING
from tools.tune.learner import Floats
from tools.tune.native.layout import FORECAST, RESULT, Table

COMPILER = os.environ.get("CC", "cc")
HIDDEN = (128, 32)
OUTPUTS = len(Estimate._fields)
# Room for this many samples or forecasts a round. Rounds have about 25 on average.
ROOM_A_ROUND = 150

_CONSTANTS = {
    "FIRST_LAYER": HIDDEN[0],
    "SECOND_LAYER": HIDDEN[1],
    "MOST_CHOICES": MOST_CHOICES,
    "PATIENCE": PATIENCE,
    "SEARCH_LIMIT": SEARCH_LIMIT,
    "FIRST_PLACE": FIRST_PLACE,
    "USUAL_LOSS": USUAL_LOSS,
    "USUAL_SWING": USUAL_SWING,
}


class Trial(NamedTuple):
    results: NDArray[Any]  # a RESULT for each round
    forecasts: NDArray[Any]  # a FORECAST for each move that the coach would judge


@cache
def library() -> CDLL:
    with TemporaryDirectory() as folder:
        built = Path(folder, "native.so")
        flags = ["-O3", "-march=native", "-shared", "-fPIC"]
        flags += [f"-D{name}={value}" for name, value in _CONSTANTS.items()]
        subprocess.run([COMPILER, *flags, Path(__file__).with_name("all.c"), "-o", built, "-lm"], check=True)
        return CDLL(str(built))


def input_count() -> int:
    return c_int.in_dll(library(), "input_count").value


def practise(tables: Sequence[Table], rounds: int, network: Floats, seed: int) -> tuple[Floats, Floats]:
    """The inputs of each choice made in that many rounds at each table, and what its outputs should be."""
    room = len(tables) * rounds * ROOM_A_ROUND
    rows, targets = np.empty((room, input_count()), np.float32), np.empty((room, OUTPUTS), np.float32)
    array = (Table * len(tables))(*tables)
    count = library().practise(
        array, len(tables), rounds, network.ctypes, c_uint64(seed), rows.ctypes, targets.ctypes, room
    )
    return rows[:count], targets[:count]


def trial(table: Table, rounds: int, network: Floats, seed: int, forecast: bool = False) -> Trial:
    """That many rounds of whole matches, with the learner playing as the hard bot would."""
    results, forecasts = np.empty(rounds, RESULT), np.empty(rounds * ROOM_A_ROUND * forecast, FORECAST)
    count = library().trial(
        byref(table), rounds, network.ctypes, c_uint64(seed), results.ctypes, forecasts.ctypes, len(forecasts)
    )
    return Trial(results, forecasts[:count])
