"""The sentences that games.text writes under random options are read for slips of grammar and of fact."""

import re
from itertools import islice, pairwise
from random import Random

import pytest

from games import coach
from games.engine import DRAW, PASS, STYLES, IllegalMove, Power, apply, play
from games.engine.cards import RANK, SUITS, pack
from games.engine.rules import OPTION_VALUES
from games.text import guide, options, prompts
from games.text.cards import a_rank
from games.text.log import narrate
from games.text.power_cards import power_cards
from games.text.refusals import explain
from tests.support.positions import after, any_match, any_rules, on_turn, refusal, table

SLIPS = {
    "a plural after one": r"(?<![\d,])\b(1|one|a) (card|point|round|pack|bot|Joker|move)s\b",
    "a singular after many": r"\b(?<!the )([02-9]|\d\d+|two|three) (point|round|pack|bot|Joker)\b(?!s)",
    "nothing counted": r"\b(0|no) cards\b",
    "the wrong article": r"\b[Aa] (8|11|18|8\d|Ace|easy)\b|\b[Aa]n (?!8|Ace|easy|admin|ordinary)",
    "two numbers together": r"\d \d",
    "a value from Python": r"None|True|False|[{}\[\]_]",
    "a gap": r"  | [,.]|^ | $|\.\.|,,",
    "a small letter to start": r"(^|[.!?] )[a-z]",
    "a word twice": r"\b(\w+) \1\b",
}
TOPICS = (guide.a_turn, guide.penalties, guide.calls, guide.winning)


def about(rules, players=4):
    """The whole guide to these rules."""
    points = [*guide.the_deal(rules, players, 12), *(point for topic in TOPICS for point in topic(rules))]
    points += [point for power in power_cards(rules) for point in power.points]
    return [point.text for point in points]


def at_the_table(rng):
    """The log, prompts and hints of a match's first moves, and the refusals of moves made at random."""
    for (_, state), (move, _) in pairwise(islice(any_match(rng), 80)):
        view, names = on_turn(state), ["Ann", "Ben", *"CDEFGHIJKL"][: len(state.hands)]
        yield from (narrate(event, names) for event in apply(state, move)[1])
        yield from (prompts.prompt(view), prompts.instruction(move, view.penalty))
        if state.moves % 5 == 0:
            yield coach.hint(view, names)[1]
        cards = rng.choices([*view.hand, *view.playable, *view.playable, "JK"], k=rng.randint(1, 3))
        for attempt in (DRAW, PASS, play(*cards, suit=rng.choice([None, None, *SUITS]))):
            try:
                apply(state, attempt)
            except IllegalMove as error:
                yield explain(error)


@pytest.fixture(scope="module")
def odd_rules():
    return [*STYLES.values(), *(any_rules(Random(seed)) for seed in range(300))]


@pytest.fixture(scope="module")
def sentences(odd_rules):
    found = {sentence for seed in range(60) for sentence in at_the_table(Random(seed))}
    for rules in odd_rules:
        found |= {*about(rules), prompts.call_reminder(rules), prompts.call_first(rules)}
    for bots in range(1, 12):
        found.add(options.solo_match("Classic", odd_rules[bots], bots, "easy"))
    return found


@pytest.mark.parametrize("slip", SLIPS)
def test_no_sentence_has(slip, sentences):
    assert [sentence for sentence in sentences if re.search(SLIPS[slip], sentence)] == []


@pytest.mark.parametrize(
    "bad", ["1 cards.", "It costs an 8 50.", "Play a 8.", "Up to None.", "Took 0 cards."]
)
def test_the_slips_looked_for_are_found(bad):
    assert any(re.search(pattern, bad) for pattern in SLIPS.values())


def test_the_guide_speaks_of_nothing_that_the_table_lacks(odd_rules):
    for rules in odd_rules:
        text = " ".join(about(rules))
        assert ("Joker" in text) == rules.jokers
        assert ("call" in text.lower()) == rules.calls
        assert ("keep it" in text) == (rules.play_drawn and not rules.must_play)
        assert ("Facing a penalty" in text) == rules.has_penalties


def test_the_guide_gives_each_card_the_cost_that_the_engine_scores(odd_rules):
    for rules in odd_rules:
        costs = re.findall(r"([^.]+) costs (\d+) point", " ".join(about(rules)).lower())
        for card in pack(rules.deck, rules.jokers):
            said = [int(cost) for ranks, cost in costs if a_rank(RANK[card]).lower() in ranks]
            assert (said or [int(RANK[card])]) == [rules.points[card]]


def test_a_refused_answer_lists_exactly_the_cards_that_would_do(odd_rules):
    for rules in odd_rules:
        cards = pack(rules.deck, rules.jokers)
        plain = next(card for card in cards if not rules.power[card])
        for top in (card for card in cards if rules.power[card] in (Power.TAKE, Power.JOKER)):
            state = table(" ".join(cards), plain, pile=top, suit="H", penalty=3, rules=rules)
            advice = refusal(state, f"play {plain}").split(". ")[1]
            named = {
                rank for rank in {RANK[card] for card in cards} if re.search(rf"{a_rank(rank)}\b", advice)
            }
            named |= {"A"} if "the Ace of hearts" in advice else set()
            assert named == {RANK[card] for card in on_turn(state).playable}


def test_the_log_says_when_a_draw_ends_the_turn():
    def told(stock):
        return narrate(after(table("KS", "3S", stock=stock), "draw").history[-1], ["Ann", "Ben"])

    assert (told("6H"), told("6C")) == ("Ann drew a card.", "Ann drew a card, and the turn passed.")


def test_the_prompt_says_why_a_last_power_card_that_fits_must_wait():
    assert prompts.prompt(on_turn(table("JH", "3S", power_finish=False))).startswith("No going out")


def test_every_value_of_every_setting_has_words_of_its_own():
    for option, values in OPTION_VALUES.items():
        assert options.SETTINGS[option][0]
        assert len({options.say(option, value) for value in values}) == len(values)
