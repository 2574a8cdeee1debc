from dataclasses import replace

import pytest
from django.template.loader import render_to_string

from games.engine import CLASSIC, DURBAN
from games.engine.rules import OPTION_VALUES
from games.rooms.templatetags.lobby import rules_summary
from games.text import guide
from games.text.power_cards import power_cards

OTHER_VALUES = {
    "deck": 32,
    "wild": "9",
    "skip": "Q",
    "reverse": "K",
    "take": "10",
    "dump": "Q",
    "run": "K",
    "again": "K",
}


def said(rules):
    summary = rules_summary(rules, 2)
    return (
        summary["turn"],
        summary["points"],
        [(power.rank, power.points[0]) for power in summary["power_cards"]],
    )


@pytest.mark.parametrize("option", OPTION_VALUES)
def test_every_option_changes_what_the_summary_says(option):
    rules = replace(DURBAN, take="9" if option == "deck" else "2", end_at=10)
    other = next(value for value in OPTION_VALUES[option] if value != getattr(rules, option))
    assert said(replace(rules, **{option: OTHER_VALUES.get(option, other)})) != said(rules)


def test_only_what_differs_from_the_preset_is_marked():
    assert "<mark" not in render_to_string("rooms/rules/summary.html", rules_summary(DURBAN, 2))
    html = render_to_string(
        "rooms/rules/summary.html", rules_summary(replace(DURBAN, ace_block="suit", calls=False), 2)
    )
    assert "<mark>The Ace of the suit in play cancels" in html
    assert "Calls: No</mark>" in html
    assert html.count("<mark") == 5


def test_classic_has_one_power_card_and_neither_penalties_nor_calls():
    assert [(power.rank, power.name) for power in power_cards(CLASSIC)] == [("8", "Wild")]
    assert [*guide.penalties(CLASSIC), *guide.calls(CLASSIC)] == []


@pytest.mark.parametrize(("stacking", "chain"), [("add", "3, 6, 9"), ("double", "3, 6, 12")])
def test_a_take_card_shows_how_its_penalty_grows(stacking, chain):
    take = power_cards(replace(DURBAN, take_amount=3, stacking=stacking))[0]
    assert chain in take.points[0].text


def test_the_summary_counts_the_packs_that_a_large_table_needs():
    assert "from a pack of 52" in rules_summary(CLASSIC, 9)["points"][-1].text
    assert "from two packs of 52" in rules_summary(CLASSIC, 10)["points"][-1].text


@pytest.mark.parametrize(
    ("length", "ending"),
    [
        ({}, "the lowest score wins."),
        ({"end_at": 3}, "the lowest score wins after 3 rounds."),
        ({"end_by": "points", "end_at": 100}, "the lowest score wins once someone has 100 points."),
    ],
)
def test_the_aim_says_when_the_match_is_won(length, ending):
    aim = guide.the_aim(replace(DURBAN, **length))
    assert aim.startswith(guide.AIM)
    assert aim.endswith(ending)
