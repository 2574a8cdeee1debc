"""A table's rules as a player needs them, written from the same values that the engine plays by."""

from collections.abc import Iterator
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import apnumber

from games.engine import Power, Rules
from games.engine.cards import JOKER, RANK, SUIT, Card, a_rank, deck_ranks, pack, rank_name
from games.engine.deal import FEWEST_LEFT, cards_in_play
from games.engine.rules import MOVE_LIMIT, PLAYERS
from games.engine.view import fits


class Point(NamedTuple):
    text: str
    options: tuple[str, ...] = ()  # those that it depends on
    ours: bool = False  # the published rules leave it open, and we decided


class PowerCard(NamedTuple):
    card: Card  # one to show
    rank: str
    name: str
    points: list[Point]


class Example(NamedTuple):
    top: Card
    hand: list[tuple[Card, bool]]  # each card, and whether it may be played


def ours(text: str, *options: str) -> Point:
    return Point(text, options, ours=True)


def the_deal(rules: Rules, players: int = PLAYERS[0]) -> Iterator[Point]:
    count = len(cards_in_play(rules, players)) // len(pack(rules.deck, rules.jokers))
    deck = "52 cards" if rules.deck == 52 else "32 cards, 7 to Ace"
    packs = f"a pack of {deck}" if count == 1 else f"{apnumber(count)} packs of {deck}"
    jokers = f" and {apnumber(2 * count)} Jokers" if rules.jokers else ""
    yield Point(
        f"Everyone gets {rules.hand_size} cards from {packs}{jokers}.",
        ("hand_size", "deck", "packs", "jokers"),
    )
    yield ours(f"Packs are added until at least {FEWEST_LEFT} cards are left after the deal.")
    yield ours("The pile starts on an ordinary card. If none is left, the cards are dealt again.")
    yield ours("The first turn moves one seat on with each round.")


def a_turn(rules: Rules) -> Iterator[Point]:
    yield Point("Play a card with the suit or the rank of the top card, or draw.")
    keep = "you must play it." if rules.must_play else "play it or keep it."
    if rules.draw_limit == 1:
        yield Point(f"You draw one card. If it fits, {keep}", ("draw_limit", "must_play"))
    else:
        yield Point(
            f"You draw until a card fits, {rules.draw_limit} at most. Then {keep}",
            ("draw_limit", "must_play"),
        )
        yield ours("The card that fits is played alone, even if it was the last that you could draw.")
    if rules.must_play:
        yield Point("You can’t draw while you hold a card that fits.", ("must_play",))
        yield ours(f"That holds even if your only such card is {a_rank(rules.wild)}.")
    else:
        yield ours("You may draw even when you could play, unless nothing is left to draw.")
    if rules.same_rank:
        yield Point("You may play several cards of one rank together, but never Jokers.", ("same_rank",))
        yield ours("Each of those cards acts: take cards stack, and two reverses cancel.")
    yield ours("When the stock runs out, the pile under the top card is shuffled to make a new one.")
    yield ours("If your time runs out, a legal turn is played for you, with any call that is due.")


def penalties(rules: Rules) -> Iterator[Point]:
    if not (rules.take or rules.jokers):
        return
    answers = [f"answer {a_rank(rules.take)} with another"] if rules.take else []
    answers += ["block with an Ace"] if rules.ace_block != "off" else []
    unless = f", unless you {' or '.join(answers)}" if answers else ""
    yield Point(f"Facing a penalty, you draw it all and your turn ends{unless}. No other card will do.")
    yield ours("Once a penalty is drawn or blocked it is over, and the next player matches as usual.")


def calls(rules: Rules) -> Iterator[Point]:
    if not rules.calls:
        return
    yield Point(
        "Call each time a play leaves you 3, 2 or 1 cards. A card just drawn needs no call.", ("calls",)
    )
    yield Point(f"Forget, and you draw {rules.call_penalty} at once. That can’t be blocked or passed on.")
    yield ours("Press Call first, then play, so a slow connection can never make you late.")
    yield ours("A call that was not needed does nothing.")


def winning(rules: Rules) -> Iterator[Point]:
    last = "That card has no effect." if rules.power_finish else "It can’t be a power card."
    yield Point(f"The first to play their last card wins the round. {last}", ("power_finish",))
    wilds = a_rank(rules.wild) + (" or a Joker" if rules.jokers else "")
    yield Point(
        f"Cards left in your hand count against you: {wilds} {rules.wild_points}, "
        "a Jack, Queen or King 10, an Ace 1, the rest their number.",
        ("wild_points",),
    )
    durban = ", and so is keeping score at Durban tables" if rules.preset == "durban" else ""
    yield ours(f"The values of the wild, picture cards and Ace are the traditional ones{durban}.")
    if rules.end_by == "points":
        ends = f"once someone has {rules.end_at} points"
    else:
        ends = "after one round" if rules.end_at == 1 else f"after {rules.end_at} rounds"
    yield Point(f"The match ends {ends}. The lowest score wins, and ties share a place.")
    if rules.end_by == "points" and rules.wild_points >= rules.end_at:
        yield Point(f"So one {rank_name(rules.wild)} left in your hand ends a match to {rules.end_at}.")
    yield ours(f"A round still going after {MOVE_LIMIT:,} moves is scored as it stands.")


def power_cards(rules: Rules) -> list[PowerCard]:
    """One for each power at this table, in the order of the cards' ranks."""
    shown = [rank + "SHCD"[at % 4] for at, rank in enumerate(deck_ranks(rules.deck))]
    return [
        PowerCard(card, rank_name(RANK[card]), *_power(rules, power))
        for card in ([*shown, JOKER] if rules.jokers else shown)
        if (power := rules.power[card])
    ]


def example(rules: Rules) -> Example:
    """A top card and a hand that shows each way to match it, and a card that does not."""
    *_, low, middle, high = (rank for rank in deck_ranks(rules.deck) if not rules.power[rank + "H"])
    top = middle + "H"
    hand = (high + "H", middle + "S", rules.wild + "C", low + "D")
    return Example(top, [(card, fits(rules, card, top, SUIT[top])) for card in hand])


def penalty_chain(rules: Rules) -> list[tuple[Card, int]]:
    """Two take cards and a block, each with what the next player then owes."""
    if not rules.take:
        return []
    chain = [(rules.take + "H", rules.take_amount), (rules.take + "S", 2 * rules.take_amount)]
    return chain if rules.ace_block == "off" else [*chain, ("AS", 0)]


def _power(rules: Rules, power: Power) -> tuple[str, list[Point]]:
    match power:
        case Power.WILD:
            return "Wild", list(_wild(rules))
        case Power.SKIP:
            return "Skip", [
                Point("The next player misses a turn. With two players, you go again.", ("skip",))
            ]
        case Power.REVERSE:
            text = "Play turns the other way. With two players, the other is next as usual."
            return "Reverse", [Point(text, ("reverse",))]
        case Power.TAKE:
            one = rules.take_amount
            third = one * (3 if rules.stacking == "add" else 4)
            text = f"The next player takes {one}, or plays another to pass it on: {one}, {one * 2}, {third}…"
            return f"Take {one}", [Point(text, ("take", "take_amount", "stacking"))]
        case Power.BLOCK:
            which = "Any Ace" if rules.ace_block == "any" else "The Ace of the suit in play"
            return "Block", [Point(f"{which} cancels a whole penalty.", ("ace_block",))]
        case Power.DUMP:
            lead = Point("Follow it with any cards of its suit, all in one play.", ("dump",))
            return "Dump", [lead, ours("Only the last card acts.")]
        case Power.RUN:
            lead = Point("Follow it with cards of its suit that climb with no gap.", ("run",))
            return "Run", [lead, ours("The run may start anywhere, Ace high. Only the last card acts.")]
        case Power.AGAIN:
            return "Again", [Point("You take another turn at once.", ("again",))]
        case Power.JOKER:
            return f"Take {rules.joker_amount}", [
                Point(f"The next player takes {rules.joker_amount}. Nothing adds to it.", ("jokers",)),
                ours("It goes on any card, except in answer to a penalty, and leaves the suit as it was."),
            ]


def _wild(rules: Rules) -> Iterator[Point]:
    but = "" if rules.wild_on_wild else f" but another {rank_name(rules.wild)}"
    yield Point(f"Goes on any card{but}, and you name the next suit.", ("wild", "wild_on_wild"))
    if not rules.wild_on_wild and rules.several_cards:
        yield ours("That limits only the first card of a play.")
