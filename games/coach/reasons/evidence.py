"""Finding the earlier move that gave a player's hand away."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine import View, events
from games.engine.cards import SUIT, Suit

# Every move gives exactly one of these events.
_MOVES = (events.Played, events.Drew, events.Kept, events.TookPenalty)


class Sighting(NamedTuple):
    at: int  # the move, counted from the round's first
    turns_ago: int  # in that player's own turns: 1 is their latest


class _PastMove(NamedTuple):
    sighting: Sighting
    event: events.Event
    suit: Suit  # the suit to follow when it was made
    after_draw: bool  # it plays or keeps the card just drawn


def drew_on(view: View, seat: int, suit: Suit) -> Sighting | None:
    """The seat's latest draw on that suit, unless it has since shown that it holds the suit."""
    for past in _latest_first(view, seat):
        match past.event:
            case events.Drew() if past.suit == suit:
                return past.sighting
            case events.Kept() if past.suit == suit:
                return None
            case events.Played(cards=cards, named=named):
                if named == suit or (not past.after_draw and any(SUIT[card] == suit for card in cards)):
                    return None
    return None


def asked_for(view: View, seat: int, suit: Suit) -> Sighting | None:
    """When the seat named that suit, if it has done nothing since but take cards."""
    for past in _latest_first(view, seat):
        match past.event:
            case events.Played(named=named):
                return past.sighting if named == suit else None
            case events.Drew() if past.suit == suit:
                return None
    return None


def switched_to(view: View, seat: int, suit: Suit) -> Sighting | None:
    """When the seat changed to that suit by matching a rank, if it has done nothing since but take cards."""
    for past in _latest_first(view, seat):
        match past.event:
            case events.Played(cards=cards, named=named):
                by_choice = not named and not past.after_draw
                return past.sighting if by_choice and SUIT[cards[-1]] == suit != past.suit else None
            case events.Drew() if past.suit == suit:
                return None
    return None


def _latest_first(view: View, seat: int) -> Iterator[_PastMove]:
    own: list[tuple[int, events.Event, Suit, bool]] = []
    at, suit, after_draw = 0, "", False
    for event in view.history:
        if isinstance(event, events.Dealt):
            suit = SUIT[event.top]
        elif isinstance(event, _MOVES):
            if event.seat == seat:
                own.append((at, event, suit, after_draw))
            if isinstance(event, events.Played):
                suit = event.named or SUIT[event.cards[-1]] or suit
            at, after_draw = at + 1, isinstance(event, events.Drew) and event.playable
    turns_ago = 1
    for at, event, suit, after_draw in reversed(own):
        yield _PastMove(Sighting(at, turns_ago), event, suit, after_draw)
        turns_ago += not after_draw
