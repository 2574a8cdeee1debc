"""A player's past matches, as far as a viewer may know of them."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.models import Participant
from games.standings import spreadsheet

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
    rows = (
        row | {"match": f"/m/{row['match']}/", "opponents": spreadsheet.text("; ".join(row["opponents"]))}
        for row in map(summary, matches)
    )
    spreadsheet.write(file, COLUMNS, rows)
