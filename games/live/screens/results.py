"""The score overlays: between rounds, and at the end of the match."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.engine import Rules, official_places
from games.engine.cards import Card
from games.engine.events import RoundEnded
from games.engine.sides import by_side, side_of, sides_tied
from games.live.play.position import Position
from games.live.screens import fragments
from games.live.tables.snapshot import Nameplate, Snapshot


class ScoreRow(NamedTuple):
    nameplate: Nameplate
    left: bool
    cards: Sequence[Card]  # those that the seat was caught with
    points: int  # what those cards cost
    total: int
    place: int | None


class SideScore(NamedTuple):
    """Two partners' rows."""

    rows: Sequence[ScoreRow]

    @property
    def total(self) -> int:
        return self.rows[0].total

    @property
    def went_out(self) -> bool:
        return not all(row.cards for row in self.rows)

    @property
    def came_first(self) -> bool:
        return any(row.place == 1 and not row.left for row in self.rows)


def pause(nameplates: Sequence[Nameplate], position: Position | None) -> SafeString:
    """The round that `position` has just ended; nothing if there is none."""
    if position is None or position.ended_round is None:
        return SafeString('<div id="pause"></div>')
    ended, rows = position.ended_round, _rows(nameplates, position)
    sides = sorted(_sides(position, rows), key=lambda side: sum(row.points for row in side.rows))
    winners = () if ended.winner is None else side_of(position.terms.rules, ended.winner)
    return fragments.render(
        "pause",
        round=ended.round,
        winners=[nameplates[seat] for seat in winners],
        rows=sorted(rows, key=lambda row: row.points),
        sides=sides,
        rules=position.terms.rules,
    )


def result(room: Snapshot, position: Position, player_id: int | None) -> dict[str, object]:
    # Counting aborts a match that bots finished because nobody played it.
    unplayed = room.aborted and not position.aborted
    position = position._replace(aborted=True) if unplayed else position
    seated = _rows(room.nameplates, position)
    rows = sorted(seated, key=lambda row: row.place or 0)
    return {
        "rows": rows,
        "sides": sorted(_sides(position, seated), key=lambda side: not side.came_first),
        "sides_tied": sides_tied(position.terms.rules, [row.place for row in seated]),
        "unplayed": unplayed,
        "aborted": position.aborted,
        "several_rounds": position.state.round > 1 and not position.aborted,
        "winners": [row.nameplate for row in rows if row.place == 1 and not row.left],
        "mine": next((row for row in rows if player_id and row.nameplate.player_id == player_id), None),
    }


def _sides(position: Position, rows: Sequence[ScoreRow]) -> list[SideScore]:
    rules = position.terms.rules
    return list(map(SideScore, by_side(rules, rows))) if rules.partners else []


def _rows(nameplates: Sequence[Nameplate], position: Position) -> list[ScoreRow]:
    ended, scores, rules = position.ended_round, position.state.scores, position.terms.rules
    places = official_places(rules, scores, position.leavers)
    return [
        ScoreRow(
            nameplate,
            nameplate.seat in position.leavers,
            fragments.in_order(ended.hands[nameplate.seat]) if ended else (),
            _cost(rules, ended, nameplate.seat) if ended else 0,
            total,
            None if position.aborted else place,
        )
        for nameplate, total, place in zip(nameplates, scores, places, strict=True)
    ]


def _cost(rules: Rules, ended: RoundEnded, seat: int) -> int:
    """This one hand's part of its side's points."""
    return sum(rules.points[card] for card in ended.hands[seat]) if ended.points[seat] else 0
