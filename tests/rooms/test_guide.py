from dataclasses import replace

import pytest
from django.template.loader import render_to_string

from games.engine import CLASSIC, DURBAN
from games.engine.rules import FORMAT_2_OPTIONS, OPTION_VALUES
from games.rooms import guide
from games.rooms.setup import STYLES
from games.templatetags.lobby import rules_summary

OTHER_VALUES = {"deck": 32, "wild": "9", "skip": "Q", "reverse": "K", "take": "10", "dump": "Q", "run": "K"}


def said(rules):
    summary = rules_summary(rules, 2)
    return summary["points"], [(power.rank, power.points[0]) for power in summary["power_cards"]]


@pytest.mark.parametrize("option", [name for name in OPTION_VALUES if name not in FORMAT_2_OPTIONS])
def test_every_option_changes_what_the_summary_says(option):
    rules = replace(DURBAN, take="9" if option == "deck" else "2", end_at=10)
    other = next(value for value in OPTION_VALUES[option] if value != getattr(rules, option))
    assert said(replace(rules, **{option: OTHER_VALUES.get(option, other)})) != said(rules)


def test_only_what_differs_from_the_preset_is_marked():
    assert "<mark" not in render_to_string("rules/summary.html", rules_summary(DURBAN, 2))
    html = render_to_string(
        "rules/summary.html", rules_summary(replace(DURBAN, ace_block="suit", calls=False), 2)
    )
    assert "<mark>The Ace of the suit in play cancels" in html
    assert "Call 3, 2, 1: No</mark>" in html
    assert html.count("<mark") == 3


@pytest.mark.parametrize("rules", STYLES.values())
def test_the_pictured_hand_matches_by_suit_by_rank_and_with_a_wild(rules):
    assert [fits for _, fits in guide.example(rules).hand] == [True, True, True, False]


def test_classic_has_one_power_card_and_neither_penalties_nor_calls():
    assert [(power.rank, power.name) for power in guide.power_cards(CLASSIC)] == [("8", "Wild")]
    assert [*guide.penalties(CLASSIC), *guide.calls(CLASSIC), *guide.penalty_chain(CLASSIC)] == []


@pytest.mark.parametrize(("stacking", "chain"), [("add", "3, 6, 9"), ("double", "3, 6, 12")])
def test_a_take_card_shows_how_its_penalty_grows(stacking, chain):
    take = guide.power_cards(replace(DURBAN, take_amount=3, stacking=stacking))[0]
    assert chain in take.points[0].text


def test_the_summary_counts_the_packs_that_a_large_table_needs():
    assert "from a pack of 52" in rules_summary(CLASSIC, 9)["points"][0].text
    assert "from two packs of 52" in rules_summary(CLASSIC, 10)["points"][0].text
