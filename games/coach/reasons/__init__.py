"""Why one move is better than another, as facts that hold no names. games/text/advice.py has the words."""

from collections.abc import Sequence
from typing import Any, TypedDict

from games.bots.hard.choices import Choice, choices
from games.bots.hard.network import share
from games.coach.decision import CLOSE, Decision, Prospect
from games.coach.reasons.choosing import main_merit, only_move, urgent
from games.coach.reasons.comparison import Comparison, Merit
from games.text.advice import sentence

# A hint is set against a move whose standing is at least this much lower, if there is one.
CLEARLY_WORSE = 0.01


class Reason(TypedDict):
    text: str  # with no player's name in it: `explain` gives the sentence to show
    about: int | None  # a seat
    shown_by: list[int]  # the indexes of earlier moves
    facts: dict[str, Any]


def explain(reason: Reason, names: Sequence[str], after_instruction: bool = False) -> str:
    """The reason as a sentence, with the seats' names as they are now."""
    seat = reason["about"]
    player = "" if seat is None else names[seat] or _unnamed(seat)
    return sentence(reason["facts"], player, after_instruction)


def why_not(decision: Decision, worse: Prospect, first: int = 0) -> Reason:
    """Why the best move is better than that one. `first` is the index of the round's first move."""
    called = decision.with_call(worse)
    pair = Comparison(decision.observer, decision.best.choice, called.choice)
    if called != worse and called.chance - worse.chance >= decision.loss(called):
        take = pair.to_take(pair.rules.call_penalty, len(worse.move.cards))
        return _reason(pair, Merit("call", {"left": len(pair.theirs.hand), "take": take}), first)
    return _reason(pair, main_merit(pair, close=False), first)


def why_best(decision: Decision) -> Reason:
    """For a hint, where no move has been made yet to compare the best one with."""
    best = decision.best
    others = [choice for choice in choices(decision.view) if choice.moves[0] != best.move]
    if not others:
        pair = Comparison(decision.observer, best.choice, best.choice)
        return _reason(pair, only_move(pair))

    def interest(choice: Choice) -> tuple[bool, bool, bool, float]:
        """A player wants to know why this card and not another, before why this suit or why not draw."""
        cards, standing = choice.moves[0].cards, share(decision.estimate(choice).standing)
        return bool(cards), cards != best.move.cards, best.standing - standing >= CLEARLY_WORSE, standing

    others.sort(key=interest, reverse=True)
    pairs = [Comparison(decision.observer, best.choice, other) for other in others]
    pair = next(filter(urgent, pairs), pairs[0])
    close = abs(best.chance - decision.prospect(pair.other).chance) < CLOSE
    return _reason(pair, main_merit(pair, close))


def _reason(pair: Comparison, merit: Merit, first: int = 0) -> Reason:
    facts = {
        "name": merit.name,
        "move": str(pair.move),
        "other": str(pair.other),
        "penalty": pair.view.penalty,
        **merit.facts,
    }
    return Reason(
        text=sentence(facts, "" if merit.about is None else _unnamed(merit.about)),
        about=merit.about,
        shown_by=[first + at for at in merit.shown_by],
        facts=facts,
    )


def _unnamed(seat: int) -> str:
    return f"Player {seat + 1}"
