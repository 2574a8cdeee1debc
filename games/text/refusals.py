"""Why the engine refused, in words."""

from collections.abc import Iterator

from games.engine import EngineError, Move, Power, Rules, View
from games.engine.cards import JOKER, RANK, SUIT, Card
from games.engine.errors import Reason
from games.engine.legality import not_held
from games.engine.view import fits
from games.text.bad_input import explain_bad_input
from games.text.cards import SUIT_NAMES, a_rank, card_name, rank_name
from games.text.words import capital, one_of, some_cards

_PLAIN = {
    Reason.MATCH_OVER: "The match is over.",
    Reason.MUST_PLAY: "You have a card that fits, and at this table you must play if you can.",
    Reason.NOTHING_TO_DRAW: "There is nothing left to draw, so you must play.",
    Reason.ONE_AT_A_TIME: "At this table you play one card at a time.",
    Reason.JOKER_ALONE: "A Joker is always played on its own.",
    Reason.NO_CARDS: "A play needs at least one card.",
}


def explain(error: EngineError) -> str:
    """One or two sentences for any refusal by the engine."""
    if error.reason in _PLAIN:
        return _PLAIN[error.reason]
    if "view" not in error.facts:
        return explain_bad_input(error)
    view, move = error.facts["view"], error.facts["move"]
    if error.reason is Reason.NOT_HELD:
        card = not_held(view, move.cards) or move.cards[0]
        name = card_name(card)
        return f"You don't hold another {name}." if card in view.hand else f"You don't hold the {name}."
    if view.drawn and error.reason not in (Reason.SUIT_NEEDED, Reason.SUIT_NOT_ALLOWED):
        return _after_a_draw(error.reason, card_name(view.drawn), view.can_pass)
    if error.reason is Reason.NOTHING_TO_KEEP:
        if view.rules.must_play or not view.rules.play_drawn:
            return "At this table there is no passing. Play a card, or draw."
        return "You can only pass by keeping a card that you have just drawn."
    return _bad_play(error.reason, view, move)


def _after_a_draw(reason: Reason, drawn: str, may_keep: bool) -> str:
    match reason, may_keep:
        case Reason.ALREADY_DREW, True:
            return f"You have drawn already. Play the {drawn} or keep it."
        case Reason.ALREADY_DREW, False:
            return f"You have drawn already. Play the {drawn}."
        case Reason.MUST_PLAY_DRAWN, _:
            return f"At this table you must play if you can. Play the {drawn}."
        case _, True:
            return f"After drawing you may only play the {drawn}, on its own, or keep it."
        case _:
            return f"After drawing you may only play the {drawn}, on its own."


def _bad_play(reason: Reason, view: View, move: Move) -> str:
    rules, lead, suit = view.rules, move.cards[0], SUIT_NAMES[view.suit]
    wild = a_rank(rules.wild)
    match reason:
        case Reason.NO_ANSWER:
            return _no_answer(view, lead)
        case Reason.WILD_ON_WILD:
            return f"At this table {wild} can't go on {wild}. Play {suit}."
        case Reason.NO_MATCH:
            return _no_match(view, lead)
        case Reason.NOT_TOGETHER:
            return _not_together(rules)
        case Reason.OTHER_SUIT:
            return f"Only {SUIT_NAMES[SUIT[lead]]} can follow the {card_name(lead)} in one play."
        case Reason.BROKEN_RUN:
            return f"The cards after the {card_name(lead)} must climb one rank at a time, with no gap."
        case Reason.POWER_FINISH:
            return f"At this table you can't go out on a power card such as {a_rank(RANK[move.cards[-1]])}."
        case Reason.SUIT_NOT_ALLOWED:
            return f"Only {wild} names a suit."
        case _:
            return f"Name a suit with your {rank_name(rules.wild)}."


def _no_match(view: View, card: Card) -> str:
    suit, top = SUIT_NAMES[view.suit], RANK[view.top]
    # Under these two, the top card does not show the suit.
    if view.top == JOKER:
        advice = f"A Joker leaves the suit as it was, so play {suit}."
    elif top == view.rules.wild:
        advice = f"The {rank_name(top)} named {suit}, so play {suit}."
    else:
        advice = f"Play {suit} or {a_rank(top)}."
    stuck = "" if view.playable else " You can't, so draw."
    return f"The {card_name(card)} doesn't match. {advice}{stuck}"


def _no_answer(view: View, card: Card) -> str:
    # Where one Ace blocks, another is named in full, so that the advice does not seem to contradict this.
    tried = f"the {card_name(card)}" if view.rules.power[card] is Power.BLOCK else a_rank(RANK[card])
    refusal = f"{capital(tried)} can't answer {a_rank(RANK[view.top])}."
    ways = list(answers(view.rules, view.top, f"the {card_name('A' + view.suit)}"))
    if not ways:
        return f"{refusal} Take {view.penalty}."
    if not view.playable:
        return f"{refusal} Only {one_of(ways)} can, so take {some_cards(view.penalty)}."
    if len(ways) == 1 and view.rules.ace_block != "off":
        return f"{refusal} Block with {ways[0]} or take {view.penalty}."
    return f"{refusal} Play {one_of(ways)}, or take {view.penalty}."


def answers(rules: Rules, top: Card, suited_ace: str) -> Iterator[str]:
    """The cards that may lead against a penalty with this card on top."""
    ranks = (rules.take, RANK[JOKER] if rules.jokers else None, rules.wild)
    for rank in ranks:
        if rank is not None and fits(rules, rank + "H" if rank else JOKER, top, "H", penalty=1):
            yield a_rank(rank)
    if rules.ace_block != "off":
        yield a_rank("A") if rules.ace_block == "any" else suited_ace


def _not_together(rules: Rules) -> str:
    leads = [a_rank(rank) for rank in (rules.dump, rules.run) if rank]
    if not leads:
        return "Cards played together must share a rank."
    if rules.same_rank:
        return f"Cards played together must share a rank, or start with {one_of(leads)}."
    return f"Cards played together must start with {one_of(leads)}."
