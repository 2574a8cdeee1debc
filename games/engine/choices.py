"""All that the seat on turn may play, in a form that a page can offer without knowing a rule."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from games.engine.cards import JOKER, RANK, RANKS, SUIT, Card, without
from games.engine.moves import DRAW, Move, play
from games.engine.rules import Power
from games.engine.view import View


class Followers(NamedTuple):
    """Cards that may be played after a lead: any of them in any order, or else neighbours in this order."""

    cards: tuple[Card, ...]
    in_order: bool = False


class CardChoice(NamedTuple):
    """What can be done with one card."""

    leads: bool = False
    followers: tuple[Followers, ...] = ()  # a play takes the rest of its cards from one of these
    names_suit_within: int = 0  # a play that ends on it names a suit, if it has at most this many cards
    within: int | None = None  # it must be among the first so many cards of a play


def choices(view: View) -> dict[Card, CardChoice]:
    """The choice for each card that can be part of a play now."""
    rules, all_but_one = view.rules, len(view.hand) - 1
    several = rules.several_cards and not view.drawn
    leads = {card: tuple(_followers(view, card)) if several else () for card in view.playable}
    following = {card for ways in leads.values() for way in ways for card in way.cards}
    return {
        card: CardChoice(
            card in leads,
            leads.get(card, ()),
            all_but_one if rules.power[card] is Power.WILD else 0,
            all_but_one if card in following and rules.power[card] and not rules.power_finish else None,
        )
        for card in (*leads, *following)
    }


def only_move(view: View) -> Move | None:
    """The seat's one legal move, with any call that is due, or None if it has a choice."""
    offered = choices(view)
    if not offered:
        return DRAW if view.can_draw else None
    (card, choice), *others = offered.items()
    if others or choice.followers or choice.names_suit_within or view.can_draw or view.can_pass:
        return None
    return play(card, call=view.must_call())


def calls_due(view: View) -> tuple[int, ...]:
    """How many cards a play from this hand must leave to need a call."""
    held = len(view.hand)
    return tuple(
        left for left in range(view.rules.call_from, 0, -1) if left < held and view.must_call(held - left)
    )


def _followers(view: View, lead: Card) -> Iterator[Followers]:
    """R15 to R17."""
    if lead == JOKER:
        return
    rest = sorted(set(without(view.hand, [lead])) - {JOKER}, key=lambda card: (RANKS.index(RANK[card]), card))
    same_rank = tuple(card for card in rest if RANK[card] == RANK[lead])
    same_suit = tuple(card for card in rest if SUIT[card] == SUIT[lead])
    if view.rules.same_rank and same_rank:
        yield Followers(same_rank)
    if view.rules.power[lead] is Power.DUMP and same_suit:
        yield Followers(same_suit)
    if view.rules.power[lead] is Power.RUN:
        # Along an unbroken run, a card's rank and its place in the list rise together.
        for _, run in groupby(same_suit, key=lambda card: RANKS.index(RANK[card]) - same_suit.index(card)):
            yield Followers(tuple(run), in_order=True)
