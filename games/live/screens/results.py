"""The score overlays: between rounds, and at the end of the match."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.engine import places
from games.engine.cards import Card
from games.live.play.position import Position
from games.live.screens import fragments
from games.live.tables.snapshot import Nameplate, Snapshot


class ScoreRow(NamedTuple):
    nameplate: Nameplate
    left: bool
    cards: Sequence[Card]  # those that the seat was caught with
    points: int
    total: int
    place: int | None


def pause(nameplates: Sequence[Nameplate], position: Position | None) -> SafeString:
    """The round that `position` has just ended; nothing if there is none."""
    if position is None or position.ended_round is None:
        return SafeString('<div id="pause"></div>')
    ended = position.ended_round
    return fragments.render(
        "pause",
        round=ended.round,
        winner=None if ended.winner is None else nameplates[ended.winner],
        rows=sorted(_rows(nameplates, position), key=lambda row: row.points),
        rules=position.terms.rules,
    )


def result(room: Snapshot, position: Position, player_id: int | None) -> dict[str, object]:
    # Counting aborts a match that bots finished because nobody played it.
    unplayed = room.aborted and not position.aborted
    position = position._replace(aborted=True) if unplayed else position
    rows = sorted(_rows(room.nameplates, position), key=lambda row: row.place or 0)
    return {
        "rows": rows,
        "unplayed": unplayed,
        "aborted": position.aborted,
        "several_rounds": position.state.round > 1 and not position.aborted,
        "winners": [row.nameplate for row in rows if row.place == 1 and not row.left],
        "mine": next((row for row in rows if player_id and row.nameplate.player_id == player_id), None),
    }


def _rows(nameplates: Sequence[Nameplate], position: Position) -> list[ScoreRow]:
    ended, scores = position.ended_round, position.state.scores
    return [
        ScoreRow(
            nameplate,
            nameplate.seat in position.leavers,
            fragments.in_order(ended.hands[nameplate.seat]) if ended else (),
            ended.points[nameplate.seat] if ended else 0,
            total,
            None if position.aborted else place,
        )
        for nameplate, total, place in zip(nameplates, scores, places(scores, position.leavers), strict=True)
    ]
