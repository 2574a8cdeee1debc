"""Housekeeping that the job process repeats. An app registers its own in a `chores.py`:

    chores.register(forget_old_reports, seconds=3600)

Each runs on its own thread, first when the process starts. Several processes may run it at once.
"""

from collections.abc import Callable
from typing import TypeAlias

from django.utils.module_loading import autodiscover_modules

Chore: TypeAlias = Callable[[], object]

_intervals: dict[Chore, float] = {}


def register(chore: Chore, *, seconds: float) -> None:
    _intervals[chore] = seconds


def registered() -> dict[Chore, float]:
    """Every chore, with the seconds between its runs."""
    autodiscover_modules("chores")
    return dict(_intervals)
