"""What a move does for a partner, going only by their card count and what they have played and drawn."""

from collections.abc import Iterator

from games.bots.hard.reading import NEARLY_OUT
from games.coach.reasons import evidence
from games.coach.reasons.comparison import Comparison, Merit
from games.engine import Power

_TOPICS = "partner order"


def merits(pair: Comparison) -> Iterator[Merit]:
    partner, ours, theirs = pair.partner, pair.ours, pair.theirs
    if partner is None or not pair.move.cards or pair.goes_again:
        return
    counts = pair.view.counts
    if ours.turn == partner != theirs.turn and counts[partner] <= max(NEARLY_OUT, counts[pair.neighbour] - 1):
        yield turn(pair, partner)
    if not pair.plays_before_us(partner):
        return
    if pair.other.cards and pair.rules.power[theirs.top] is Power.SKIP and theirs.turn != partner:
        yield _about(pair, partner, "partner-skipped")
    if ours.suit != theirs.suit:
        yield from _suits(pair, partner)


def turn(pair: Comparison, partner: int) -> Merit:
    return _about(pair, partner, "partner-turn")


def spared_a_penalty(pair: Comparison) -> Iterator[Merit]:
    """A penalty first meets an opponent, and reaches the partner only if that player passes it on."""
    partner, theirs, power = pair.partner, pair.theirs, pair.sets.power
    if partner is None or pair.ours.penalty or not theirs.penalty or pair.view.counts[partner] > NEARLY_OUT:
        return
    answers = pair.sets.fitting(theirs.top, theirs.suit, theirs.penalty)
    if count := pair.unseen(answers & (power[Power.TAKE] | power[Power.JOKER])):
        yield _about(pair, partner, "partner-penalty", count=count)._replace(topics="partner threat reply")


def _suits(pair: Comparison, partner: int) -> Iterator[Merit]:
    view, suit, other_suit = pair.view, pair.ours.suit, pair.theirs.suit
    for name, seen in (
        ("partner-named", evidence.asked_for(view, partner, suit)),
        ("partner-switched", evidence.switched_to(view, partner, suit)),
        ("partner-void", not pair.lacks(partner, suit) and pair.lacks(partner, other_suit)),
    ):
        if seen:
            facts = {"suit": suit, "other_suit": other_suit, "ago": seen.turns_ago}
            yield _about(pair, partner, name, **facts)._replace(shown_by=(seen.at,))


def _about(pair: Comparison, partner: int, name: str, **facts: object) -> Merit:
    return Merit(name, {"holds": pair.view.counts[partner], **facts}, _TOPICS, partner)
