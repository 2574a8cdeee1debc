"""The plays that bots consider. Every one is legal, but not every legal play is here."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from games.engine import Move, Power, View
from games.engine.cards import JOKER, RANK, RANKS, SUIT, SUITS, Card, Suit, without

Play = tuple[Card, ...]

_NEXT_RANK = dict(pairwise(RANKS))


def plays(view: View) -> list[Play]:
    """Each playable card alone, and the long plays that it can lead, in an order fixed by the cards."""
    leads = sorted(view.playable)
    if view.drawn or not view.rules.several_cards:
        return [(lead,) for lead in leads]
    found: list[Play] = []
    for lead in leads:
        rest = sorted(without(view.hand, (lead,)))
        found += [(lead, *tail) for tail in ((), *_tails(view, lead, rest))]
    return [cards for cards in dict.fromkeys(found) if not _ends_on_power(view, cards)]


def needs_suit(view: View, cards: Play) -> bool:
    return view.rules.power[cards[-1]] is Power.WILD and len(cards) < len(view.hand)


def as_move(view: View, cards: Play, suit: Suit | None = None) -> Move:
    """The play with any call that is due. A wild names `suit`, or else the longest suit left."""
    named = (suit or longest_suit(view, without(view.hand, cards))) if needs_suit(view, cards) else None
    return Move("play", cards, named, view.must_call(len(cards)))


def longest_suit(view: View, hand: Sequence[Card]) -> Suit:
    suits = [SUIT[card] for card in hand if RANK[card] != view.rules.wild]
    return max(SUITS, key=suits.count)


def _tails(view: View, lead: Card, rest: list[Card]) -> Iterator[Play]:
    rules = view.rules
    if rules.same_rank and lead != JOKER:
        yield from _all_or_nearly([card for card in rest if RANK[card] == RANK[lead]])
    suited = [card for card in rest if SUIT[card] == SUIT[lead]]
    if rules.power[lead] is Power.DUMP:
        yield from _all_or_nearly(suited)
    elif rules.power[lead] is Power.RUN:
        for first in suited:
            run = [first]
            yield tuple(run)
            while (following := _NEXT_RANK.get(RANK[run[-1]], "") + SUIT[lead]) in suited:
                run.append(following)
                yield tuple(run)


def _all_or_nearly(cards: list[Card]) -> Iterator[Play]:
    """All of the cards with each one last, since the last sets the suit or acts; and all but that one."""
    for card in dict.fromkeys(cards):
        others = without(cards, (card,))
        yield (*others, card)
        yield others


def _ends_on_power(view: View, cards: Play) -> bool:
    """R20."""
    rules = view.rules
    return not rules.power_finish and len(cards) == len(view.hand) and rules.power[cards[-1]] is not None
