"""Checking a move, and saying in a player's words why it is refused."""

from collections.abc import Sequence
from itertools import pairwise

from games.engine.cards import JOKER, RANK, RANKS, SUIT, SUIT_NAMES, Card, a_rank, card_name, rank_name
from games.engine.errors import IllegalMove
from games.engine.moves import Move
from games.engine.rules import Power, Rules
from games.engine.view import View, fits


def check(view: View, move: Move) -> None:
    """Raise IllegalMove unless the seat on turn, whose view this is, may make the move."""
    if move.action == "draw":
        why = None if view.can_draw else _why_no_draw(view)
    elif move.action == "pass":
        why = None if view.can_pass else _why_no_pass(view)
    else:
        why = _why_no_play(view, move)
    if why:
        raise IllegalMove(why)


def is_same_rank(rules: Rules, cards: Sequence[Card]) -> bool:
    """R15."""
    return rules.same_rank and cards[0] != JOKER and all(RANK[card] == RANK[cards[0]] for card in cards)


def _why_no_draw(view: View) -> str:
    if view.drawn:
        keep = " or keep it" if view.can_pass else ""
        return f"You have drawn already. Play the {card_name(view.drawn)}{keep}."
    if view.rules.must_play:
        return "You have a card that fits, and at this table you must play if you can."
    return "There is nothing left to draw, so you must play."


def _why_no_pass(view: View) -> str:
    if view.drawn:
        return f"At this table you must play if you can. Play the {card_name(view.drawn)}."
    return "You can only pass by keeping a card that you have just drawn."


def _why_no_play(view: View, move: Move) -> str | None:
    rules, cards = view.rules, move.cards
    if not cards:
        return "A play needs at least one card."
    for card in cards:
        if cards.count(card) > view.hand.count(card):
            return f"You don't hold {'another' if card in view.hand else 'the'} {card_name(card)}."
    if view.drawn:
        if cards != (view.drawn,):
            keep = ", or keep it" if view.can_pass else ""
            return f"After drawing you may only play the {card_name(view.drawn)}, on its own{keep}."
    elif not fits(rules, cards[0], view.top, view.suit, view.penalty):
        return _why_no_answer(view, cards[0]) if view.penalty else _why_no_match(view, cards[0])
    if len(cards) > 1 and (why := _why_not_together(rules, cards)):
        return why
    going_out = len(cards) == len(view.hand)
    last = rules.power[cards[-1]]
    if going_out and last and not rules.power_finish:
        return f"At this table you can't go out on a power card such as {a_rank(RANK[cards[-1]])}."
    if last is not Power.WILD and move.suit:
        return f"Only {a_rank(rules.wild)} names a suit."
    if last is Power.WILD and not going_out and move.suit not in SUIT_NAMES:
        return f"Name a suit with your {rank_name(rules.wild)}."
    return None


def _why_no_answer(view: View, card: Card) -> str:
    rules = view.rules
    ways = []
    if rules.take and view.top != JOKER:
        ways.append(f"play {a_rank(rules.take)}")
    if rules.ace_block != "off":
        ways.append(
            "block with " + ("an Ace" if rules.ace_block == "any" else f"the {card_name('A' + view.suit)}")
        )
    take = f"take {view.penalty}"
    advice = f"{', '.join(ways)} or {take}" if ways else take
    subject = f"the {card_name(card)}" if rules.power[card] is Power.BLOCK else a_rank(RANK[card])
    return f"{_capital(subject)} can't answer {a_rank(RANK[view.top])}. {_capital(advice)}."


def _why_no_match(view: View, card: Card) -> str:
    rules = view.rules
    if rules.power[card] is Power.WILD:
        wild = a_rank(rules.wild)
        return f"At this table {wild} can't go on {wild}. Play {SUIT_NAMES[view.suit]}."
    rank = RANK[view.top]
    or_rank = f" or {a_rank(rank)}" if rank and rank != rules.wild else ""
    return f"The {card_name(card)} doesn't match. Play {SUIT_NAMES[view.suit]}{or_rank}."


def _why_not_together(rules: Rules, cards: Sequence[Card]) -> str | None:
    """R15 to R17."""
    if not rules.several_cards:
        return "At this table you play one card at a time."
    if JOKER in cards:
        return "A Joker is always played on its own."
    if is_same_rank(rules, cards):
        return None
    lead, *rest = cards
    power = rules.power[lead]
    if power is not Power.DUMP and power is not Power.RUN:
        ways = ["share a rank"] if rules.same_rank else []
        ways += [f"start with {a_rank(rank)}" for rank in (rules.dump, rules.run) if rank]
        return f"Cards played together must {' or '.join(ways)}."
    if any(SUIT[card] != SUIT[lead] for card in rest):
        return f"Only {SUIT_NAMES[SUIT[lead]]} can follow the {card_name(lead)} in one play."
    if power is Power.RUN and any(
        RANKS.index(RANK[b]) - RANKS.index(RANK[a]) != 1 for a, b in pairwise(rest)
    ):
        return f"The cards after the {card_name(lead)} must climb one rank at a time, with no gap."
    return None


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
