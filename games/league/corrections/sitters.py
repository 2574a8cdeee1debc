"""Who sat at a table, and its result as one value that can be compared, kept and put back."""

from collections.abc import Collection, Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple, TypeAlias

from accounts.models import Player
from games.engine.sides import side_of
from games.league.models import EventSeat, EventTable
from games.league.points.scoring import Finish
from games.league.sides import round_the_table
from games.text.words import all_of

# [place, score, points] by each sitter's key. Lists, so that it comes back from JSON unchanged.
Result: TypeAlias = dict[str, list[int | None]]


class Sitter(NamedTuple):
    """One line of a table's result. A bot has no seat in the event."""

    key: str
    name: str
    seat: EventSeat | None
    line: list[int | None]
    left: bool = False
    absent: bool = False
    side: int | None = None

    @property
    def forfeited(self) -> bool:
        """In the match, they earned nothing whatever their place."""
        return self.seat is not None and (self.left or self.absent)


def at(table: EventTable) -> list[Sitter]:
    """In the order of play."""
    seats = table.seats.select_related("entrant__player").order_by("pk")
    if table.match is None:
        return [_seated(seat) for seat in round_the_table(seats)]
    by_participant = {seat.participant_id: seat for seat in seats}
    latest = table.corrections.filter(voids=False, undone_at=None).order_by("pk").last()
    sitters = []
    for sat in table.match.participants.select_related("player"):
        if seat := by_participant.get(sat.pk):
            sitters.append(_seated(seat)._replace(left=sat.left, absent=sat.absent))
        else:
            key, played = f"other{sat.seat}", [sat.place, sat.score, None]
            sitters.append(Sitter(key, sat.name, None, latest.after.get(key, played) if latest else played))
    if (rules := table.match.rules).partners:
        return [one._replace(side=side_of(rules, seat)[0]) for seat, one in enumerate(sitters)]
    return sitters


def _seated(seat: EventSeat) -> Sitter:
    line = [seat.place, seat.score, seat.points]
    return Sitter(str(seat.pk), seat.entrant.player.name, seat, line, side=seat.side)


def as_one(side: Sequence[Sitter]) -> Sitter:
    """A side as a form's one line for it. It has the first sitter's key, and the better place."""
    if len(side) == 1:
        return side[0]
    line = min((one.line for one in side), key=lambda line: line[0] or 0)
    return Sitter(side[0].key, all_of([one.name for one in side]), None, line)


def player_ids(table: EventTable) -> set[int]:
    return set(table.seats.values_list("entrant__player", flat=True))


def current(table: EventTable) -> Result:
    return {sitter.key: sitter.line for sitter in at(table)}


def fingerprint(table: EventTable) -> str:
    """A form carries it, so that a result that changed after the page was opened is not overwritten."""
    return sha256(repr((sorted(current(table).items()), table.void)).encode()).hexdigest()[:16]


def scored(sitters: Sequence[Sitter], finishes: Sequence[Finish], forfeits: Collection[str] = ()) -> Result:
    """`forfeits` are the keys of those who get no points."""
    places = [finish.place for finish in finishes]
    table = next(sitter.seat.table for sitter in sitters if sitter.seat)
    result: Result = {}
    for sitter, (place, score) in zip(sitters, finishes, strict=True):
        points = 0 if sitter.key in forfeits else table.event.played_as.points(place, places)
        result[sitter.key] = [place, score, points if sitter.seat else None]
    return result


def agree(one: Result, other: Result) -> bool:
    """Places alone agree with any scores that give those places."""
    return one.keys() == other.keys() and all(
        place == other[key][0] and (score == other[key][1] or None in (score, other[key][1]))
        for key, (place, score, _) in one.items()
    )


def finishes(result: Result) -> Mapping[int, Finish]:
    """By seat id, for a table with real cards."""
    return {int(key): Finish(place or 0, score) for key, (place, score, _) in result.items()}


def may_enter(table: EventTable, player: Player) -> bool:
    club = table.event.club
    return club.run_by(player) or (club.member(player) is not None and player.pk in player_ids(table))
