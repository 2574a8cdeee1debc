"""What each power card does at a table."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine import Power, Rules
from games.engine.cards import JOKER, RANK, Card, deck_ranks
from games.text.cards import badge, rank_name
from games.text.guide import Point, ours, rule
from games.text.words import some_cards


class PowerCard(NamedTuple):
    card: Card  # one to show
    rank: str
    name: str
    points: list[Point]  # the first says all that a summary needs


def power_cards(rules: Rules) -> list[PowerCard]:
    """One for each power at this table, in the order of the cards' ranks."""
    shown = [rank + "SHCD"[at % 4] for at, rank in enumerate(deck_ranks(rules.deck))]
    return [
        PowerCard(card, rank_name(RANK[card]), _name(rules, card), list(_points(rules, power)))
        for card in ([*shown, JOKER] if rules.jokers else shown)
        if (power := rules.power[card])
    ]


def _name(rules: Rules, card: Card) -> str:
    match rules.power[card]:
        case Power.TAKE:
            return f"Take {rules.take_amount}"
        case Power.JOKER:
            return f"Take {rules.joker_amount}"
        case Power.AGAIN:
            return "Play again"
        case _:
            return badge(card, rules) or "Power card"


def _points(rules: Rules, power: Power) -> Iterator[Point]:
    match power:
        case Power.WILD:
            yield from _wild(rules)
        case Power.SKIP:
            yield rule("The next player misses a turn. With two players, you go again.", "skip")
        case Power.REVERSE if rules.reverse_again:
            yield rule(
                "Play turns the other way. With two players, you go again.", "reverse", "reverse_again"
            )
        case Power.REVERSE:
            text = "Play turns the other way. With two players, the other is next as usual."
            yield rule(text, "reverse", "reverse_again")
        case Power.AGAIN:
            yield rule("You take another turn at once: play again, or draw.", "again")
            if rules.same_rank:
                yield ours("Several played together give one more turn.")
        case Power.TAKE:
            one = rules.take_amount
            chain = f"{one}, {one * 2}, {one * (3 if rules.stacking == 'add' else 4)}"
            text = f"The next player takes {some_cards(one)}, or plays another to pass it on: {chain}…"
            yield rule(text, "take", "take_amount", "stacking")
        case Power.BLOCK if not rules.has_penalties:
            yield rule("It would cancel a penalty, but no card at this table starts one.", "ace_block")
        case Power.BLOCK if rules.ace_block == "any":
            yield rule("Any Ace cancels a whole penalty.", "ace_block")
        case Power.BLOCK:
            yield rule("The Ace of the suit in play cancels a whole penalty.", "ace_block")
        case Power.DUMP:
            yield rule("Follow it with any cards of its suit, all in one play.", "dump")
            yield ours("Only the last card acts.")
        case Power.RUN:
            yield rule("Follow it with cards of its suit that climb with no gap.", "run")
            yield ours("The run may start anywhere, Ace high. Only the last card acts.")
        case Power.JOKER:
            yield from _joker(rules)


def _wild(rules: Rules) -> Iterator[Point]:
    if rules.wild_on_wild:
        text = "Goes on any card, and you name the next suit."
    else:
        text = f"Goes on any card but another {rank_name(rules.wild)}, and you name the next suit."
    if rules.has_penalties:
        text += " It also cancels a whole penalty." if rules.wild_block else " It can’t answer a penalty."
    yield rule(text, "wild", "wild_on_wild", "wild_block")
    if not rules.wild_on_wild and rules.several_cards:
        yield ours("In a play of several cards, only the first has to fit.")


def _joker(rules: Rules) -> Iterator[Point]:
    amount = rules.joker_amount
    if rules.joker_stacking == "off":
        stacks = "Nothing adds to it."
    elif rules.joker_stacking == "joker" or not rules.take:
        stacks = f"Another Joker adds {amount} and passes it on."
    else:
        stacks = f"Jokers and {rank_name(rules.take)}s stack on each other, and each Joker adds {amount}."
    text = f"Goes on any suit, and the next player takes {some_cards(amount)}. {stacks}"
    yield rule(text, "jokers", "joker_amount", "joker_stacking")
    yield ours(
        "With no penalty to answer, it goes on any card. It is played alone, and leaves the suit as it was."
    )
