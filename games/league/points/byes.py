"""Sitting a game out for points.

A bye counts once any table of its game has a result, so the game can be seated again until then, and one that
was never played gives nobody anything.
"""

from typing import Any

from django.db.models import Case, Exists, OuterRef, QuerySet, When

from games.league.models import Bye, Event, EventSeat, EventTable
from games.league.points.scoring import MOST_POINTS

POINTS = MOST_POINTS // 2


def _held() -> QuerySet[Bye]:
    """Where two names became one, a seat in the same game comes first, and two byes are one."""
    seated = EventSeat.objects.filter(entrant=OuterRef("entrant"), table__game=OuterRef("game"))
    twin = Bye.objects.filter(entrant=OuterRef("entrant"), game=OuterRef("game"), pk__lt=OuterRef("pk"))
    return Bye.objects.filter(~Exists(seated), ~Exists(twin)).order_by("game", "pk")


def in_game(event: Event, game: int) -> QuerySet[Bye]:
    return _held().filter(entrant__event=event, game=game).select_related("entrant__player")


def worth(*fields: str, **which: object) -> list[tuple[Any, ...]]:
    """These fields of each, and then its points: 0 if it is void, or None while its game has no result."""
    tables = EventTable.objects.filter(event=OuterRef("entrant__event"), game=OuterRef("game"))
    points = Case(
        When(Exists(tables.exclude(entered_at=None)), then=POINTS),
        When(~Exists(tables.filter(counted=False)), then=0),
    )
    return list(_held().filter(**which).values_list(*fields, points))
