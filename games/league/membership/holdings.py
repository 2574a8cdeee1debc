"""What a player has in a club, as JSON. A hand-over keeps both players', so that it can be undone."""

from typing import Any

from django.db.models import Q, QuerySet

from accounts.models import Player
from games.league.models import (
    Adjustment,
    CarriedPoints,
    Club,
    Entrant,
    EventSeat,
    EventTable,
    FormerTrophy,
    Regular,
    SheetSeat,
    Trophy,
)

Holdings = dict[str, Any]

LINE_FLAGS = (
    "withdrawn",
    "removed",
    "sitting_out",
    "ready_for",
    "unranked",
    "in_the_hall",
    "seed",
    "reached",
    "absent",
)
SEAT_FIELDS = ("id", "table_id", "participant_id", "side", "place", "score", "points", "stayed")


def of(club: Club, player: Player) -> Holdings:
    """Lines and carried points are by the id of the event or season, as a string since it is a JSON key."""
    member = club.members.filter(player=player).values("joined_at", "left_at", "removed", "listed")
    if membership := member.first():
        times = {name: at.isoformat() for name in ("joined_at", "left_at") if (at := membership[name])}
    entrants = Entrant.objects.filter(player=player, event__club=club).select_related("event")
    lines: dict[str, Any] = {
        str(line.event_id): {
            "flags": {name: getattr(line, name) for name in LINE_FLAGS},
            "over": line.event.over,
            "seats": [],
            "byes": [bye.pk for bye in line.byes.all()],
        }
        for line in entrants.prefetch_related("byes")
    }
    for seat in EventSeat.objects.filter(entrant__in=entrants).select_related("table"):
        fields = {name: getattr(seat, name) for name in SEAT_FIELDS}
        lines[str(seat.table.event_id)]["seats"].append({"game": seat.table.game, "fields": fields})
    carried: dict[str, list[int]] = {}
    for pk, season in CarriedPoints.objects.filter(player=player, season__club=club).values_list(
        "pk", "season"
    ):
        carried.setdefault(str(season), []).append(pk)
    return {
        "member": {**membership, **times} if membership else None,
        "lines": lines,
        "carried": carried,
        "adjustments": list(adjustments(club, player).values_list("pk", flat=True)),
        "entered": list(entered(club, player).values_list("pk", flat=True)),
        "series": list(
            Regular.objects.filter(series__club=club, player=player).values_list("series", flat=True)
        ),
        "on_sheets": list(
            SheetSeat.objects.filter(member__club=club, member__player=player).values_list("pk", flat=True)
        ),
        "trophies": [
            list(contest)
            for model in (Trophy, FormerTrophy)
            for contest in model.objects.filter(club=club, player=player).values_list("event", "season")
        ],
    }


def together(guest: Holdings, account: Holdings) -> Holdings:
    """A taker has logged in. What their account had is their own too."""
    lines = guest["lines"] | account["lines"]
    for event in guest["lines"].keys() & account["lines"].keys():
        both = guest["lines"][event], account["lines"][event]
        joined = {part: [one for line in both for one in line[part]] for part in ("seats", "byes")}
        lines[event] = lines[event] | joined
    return guest | {
        "member": account["member"] if is_member(account) else guest["member"] or account["member"],
        "lines": lines,
        "carried": guest["carried"] | account["carried"],
        "series": guest["series"] + account["series"],
        "trophies": guest["trophies"] + account["trophies"],
    }


def is_member(holdings: Holdings) -> bool:
    return bool(holdings["member"] and not holdings["member"]["left_at"])


def adjustments(club: Club, player: Player) -> QuerySet[Adjustment]:
    return Adjustment.objects.filter(Q(event__club=club) | Q(season__club=club), player=player)


def entered(club: Club, player: Player) -> QuerySet[EventTable]:
    return EventTable.objects.filter(event__club=club, entered_by=player)
