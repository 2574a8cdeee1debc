"""A table's rules as a player needs them, written from the same values that the engine plays by."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine import CLASSIC, Rules
from games.engine.cards import JOKER, RANK, deck_ranks, pack
from games.engine.deal import FEWEST_LEFT, cards_in_play
from games.engine.rules import MOVE_LIMIT, PLAYERS
from games.engine.sides import PARTNERS_SEATS
from games.text.cards import a_rank, rank_name
from games.text.prompts import called_hands
from games.text.refusals import answers
from games.text.words import all_of, capital, counted, number_word, one_of, some_cards

AIM = "Be the first to get rid of your cards."
_ANSWER_OPTIONS = ("ace_block", "wild_block", "joker_stacking")


class Point(NamedTuple):
    text: str
    options: tuple[str, ...] = ()  # those that it depends on
    ours: bool = False  # the published rules leave it open, and we decided


def rule(text: str, *options: str) -> Point:
    return Point(text, options)


def ours(text: str, *options: str) -> Point:
    return Point(text, options, ours=True)


def short_aim(rules: Rules) -> str:
    """For where there is room for one sentence only."""
    return (
        "Two against two: you or your partner must be first to get rid of your cards."
        if rules.partners
        else AIM
    )


def the_aim(rules: Rules) -> str:
    """How every summary of the rules starts."""
    if rules.end_by == "points":
        when = f" once {_scorer(rules)} has {rules.end_at} points"
    else:
        when = f" after {rules.end_at} rounds" if rules.end_at > 1 else ""
    if rules.partners:
        return f"{short_aim(rules)} The other side scores all that it holds, and the lower score wins{when}."
    return f"{AIM} Any that you still hold count against you, and the lowest score wins{when}."


def _scorer(rules: Rules) -> str:
    return "a side" if rules.partners else "someone"


def partners() -> Iterator[Point]:
    yield rule("Partners sit opposite each other, at a table of four, and can’t see each other’s cards.")
    yield rule("When either goes out, their side scores nothing, and the other side scores both its hands.")


def the_deal(rules: Rules, players: int = PLAYERS[0], seats: int = PLAYERS[0]) -> Iterator[Point]:
    """The deal for this many players, at a table where more may yet sit down."""
    if rules.partners:
        players = seats = PARTNERS_SEATS
    count = _packs(rules, players)
    deck = "52 cards" if rules.deck == 52 else "32 cards (7 to Ace)"
    cards = [f"a pack of {deck}" if count == 1 else f"{number_word(count)} packs of {deck}"]
    if rules.jokers:
        cards.append(f"{number_word(2 * count)} Jokers")
    text = f"Everyone gets {rules.hand_size} cards from {all_of(cards)}."
    if crowd := next((more for more in range(players, seats + 1) if _packs(rules, more) > count), None):
        text += f" Another pack is added if {crowd} play."
    yield rule(text, "hand_size", "deck", "packs", "jokers")
    yield ours(f"Packs are added until at least {FEWEST_LEFT} cards are left after the deal.")
    yield ours("The pile starts on an ordinary card. If none is left, the cards are dealt again.")
    yield ours("The first turn moves one seat on with each round.")


def _packs(rules: Rules, players: int) -> int:
    return len(cards_in_play(rules, players)) // len(pack(rules.deck, rules.jokers))


def basics(rules: Rules) -> list[Point]:
    """What to know first: who plays with whom, and a turn without its fine points."""
    return [*(partners() if rules.partners else ()), *(point for point in a_turn(rules) if not point.ours)]


def a_turn(rules: Rules) -> Iterator[Point]:
    yield rule("Match the top card by its suit, or by its number or letter. Or draw.")
    yield from _drawing(rules)
    if rules.must_play:
        yield rule("You can’t draw while you hold a card that fits.", "must_play")
        yield ours(f"You must play even if your only card that fits is {a_rank(rules.wild)}.")
    else:
        yield ours("You may draw even when you could play, unless nothing is left to draw.", "must_play")
    if rules.same_rank:
        yield rule("You may play several cards of one rank together.", "same_rank")
        if rules.take:
            yield ours(f"{rank_name(rules.take)}s played together stack.")
        if rules.skip:
            yield ours(
                f"Each {rank_name(rules.skip)} played skips a player, but never more than all the others."
            )
        if rules.reverse:
            yield ours(f"Two {rank_name(rules.reverse)}s played together cancel.")
    yield ours("When the draw pile runs out, the cards played are shuffled into a new one, all but the top.")
    yield ours("If your time runs out, a legal turn is played for you.")


def _drawing(rules: Rules) -> Iterator[Point]:
    single = rules.draw_limit == 1
    if single:
        how_many = "You draw one card."
    elif rules.draw_limit is None:
        how_many = "You draw until a card fits, or nothing is left."
    else:
        how_many = f"You draw until a card fits, {rules.draw_limit} cards at most."
    if not rules.play_drawn:
        then = "That ends your turn, even if you drew a card that fits."
    elif single and rules.must_play:
        then = "If it fits, you must play it. If not, your turn ends."
    elif single:
        then = "If it fits, play it or keep it. If not, your turn ends."
    elif rules.must_play:
        then = "You must play the one that fits. If none does, your turn ends."
    else:
        then = "Play the one that fits, or keep it. If none does, your turn ends."
    yield rule(f"{how_many} {then}", "draw_limit", "must_play", "play_drawn")
    if rules.play_drawn and rules.several_cards:
        yield ours("A card just drawn is played alone.")
    if rules.play_drawn and rules.draw_limit and not single:
        yield ours("The card that fits is played even if it was the last that you could draw.")


def penalties(rules: Rules) -> Iterator[Point]:
    if not rules.has_penalties:
        return
    yield rule("Facing a penalty that you don’t answer, you draw it all, and your turn ends.")
    threats = ([rules.take + "H"] if rules.take else []) + ([JOKER] if rules.jokers else [])
    for top in threats:
        threat = a_rank(RANK[top])
        if ways := list(answers(rules, top, "the Ace of the suit in play")):
            yield rule(f"Only {one_of(ways)} answers {threat}.", *_ANSWER_OPTIONS)
        else:
            yield rule(f"Nothing answers {threat}.", *_ANSWER_OPTIONS)
    yield ours("Once a penalty is over, the next player matches as usual.")


def calls_heading(rules: Rules) -> str:
    return {1: "Call your last card", 2: "Call 2, 1", 3: "Call 3, 2, 1"}[rules.call_from]


def calls(rules: Rules) -> Iterator[Point]:
    if not rules.calls:
        return
    yield rule(f"Press Call before each play that leaves you {called_hands(rules)}.", "calls", "call_from")
    if rules.play_drawn:
        yield rule("Playing a card that you have just drawn needs no call.")
    cards = some_cards(rules.call_penalty)
    yield rule(
        f"Forget to call, and you draw {cards} at once. That can’t be blocked or passed on.", "call_penalty"
    )
    yield ours("The call goes with the play, so a slow connection can never make you late.")
    yield ours("A call that was not needed does nothing.")


def winning(rules: Rules) -> Iterator[Point]:
    last = "That card has no effect." if rules.power_finish else "It can’t be a power card."
    won = "the round for their side" if rules.partners else "the round"
    yield rule(f"The first to play their last card wins {won}. {last}", "power_finish")
    yield rule(" ".join(card_values(rules)), "wild_points")
    if rules.wild_points == CLASSIC.wild_points:
        yield ours("The values of the wild, picture cards and Ace are the traditional ones.")
    if rules.preset == "durban":
        yield ours("Durban tables keep score in the same way as classic ones.")
    if rules.end_by == "points":
        ends = f"The match ends once {_scorer(rules)} has {rules.end_at} points."
    elif rules.end_at == 1:
        ends = "The match is one round."
    else:
        ends = f"The match ends after {rules.end_at} rounds."
    yield rule(f"{ends} The lowest score wins, and ties share a place.")
    if rules.end_by == "points" and rules.wild_points >= rules.end_at:
        hand = "a losing hand" if rules.partners else "your hand"
        yield rule(f"So one {rank_name(rules.wild)} left in {hand} ends a match to {rules.end_at}.")
    yield ours(f"A round still going after {counted(MOVE_LIMIT, 'move')} is scored as it stands.")


def card_values(rules: Rules) -> Iterator[str]:
    if rules.partners:
        yield "Unless one of you goes out, the cards left in both your hands count against your side."
    else:
        yield "Cards left in your hand count against you."
    wilds = [rules.wild, RANK[JOKER]] if rules.jokers else [rules.wild]
    others = [rank for rank in deck_ranks(rules.deck) if rank != rules.wild]
    courts = [rank for rank in others if rank in ("J", "Q", "K")]
    for ranks in (wilds, courts, ["A"] if "A" in others else []):
        if ranks:
            points = counted(rules.points[ranks[0] + "H"], "point")
            yield f"{capital(one_of(map(a_rank, ranks)))} costs {points}."
    yield "Any other card costs its number."
