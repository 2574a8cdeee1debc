"""A player's past matches, as far as a viewer may know of them."""

import csv
import re
from calendar import month_abbr, month_name
from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.models import Participant

COLUMNS = (
    "match",
    "ended",
    "preset",
    "house_rules",
    "table",
    "result",
    "place",
    "players",
    "points",
    "rating_change",
    "opponents",
)
_MONTHS = "|".join([*month_name[1:], *month_abbr[1:]])
_LIKE_A_VALUE = re.compile(rf"true|false|({_MONTHS})[\d .-]*\d", re.IGNORECASE)


def history(player: Player, viewer_id: int | None) -> QuerySet[Participant]:
    """Newest first. A match's id is the key to its page, so a private one is listed only to its players."""
    sat = Participant.objects.filter(player=player, match__sequence__isnull=False)
    if viewer_id != player.pk:
        visible = Q(match__public=True)
        if viewer_id:
            visible |= Q(Exists(Participant.objects.filter(match=OuterRef("match"), player=viewer_id)))
        sat = sat.filter(visible)
    table = Prefetch("match__participants", Participant.objects.select_related("player"))
    return sat.select_related("match").prefetch_related(table).order_by("-match_id")


def summary(sat: Participant) -> dict[str, Any]:
    """One match of a history, under COLUMNS."""
    match, others = sat.match, sat.opponents
    values = (
        match.slug,
        timezone.localtime(match.ended_at).isoformat(timespec="seconds"),
        match.options["preset"],
        "yes" if match.rules.changes() else "no",
        match.source if match.policy.title else "public" if match.public else "private",
        sat.result,
        sat.place,
        len(others) + 1,
        sat.score,
        sat.rating_change,
        others,
    )
    return dict(zip(COLUMNS, values, strict=True))


def write_csv(matches: Iterable[Participant], file: Any) -> None:
    # Excel reads accents only after a byte order mark.
    file.write("\N{BYTE ORDER MARK}")
    writer = csv.DictWriter(file, COLUMNS)
    writer.writeheader()
    for row in map(summary, matches):
        writer.writerow(
            row | {"match": f"/m/{row['match']}/", "opponents": _text("; ".join(row["opponents"]))}
        )


def _text(cell: str) -> str:
    """Spreadsheets would take "=1+1" for a formula, and "007", "TRUE" or "Jan 5" for a value."""
    plain = cell[:1].isalpha() and not _LIKE_A_VALUE.fullmatch(cell)
    return cell if plain else f"'{cell}"
