from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from games.engine import CLASSIC, DURBAN, MAU_MAU, MZANSI, STYLES, BadRules, Rules
from games.engine.rules import OPTION_VALUES
from games.rooms import Setup
from games.rooms.choosing.fields import as_text
from games.rooms.choosing.forms import PlayNowForm, SetupForm
from games.rooms.choosing.rules_form import OTHER_OPTIONS, ROYAL_TABLES
from games.text import options as wording


def submit(start_from=None, **changes):
    """The form as a browser sends it, with these fields changed."""
    start_from = start_from or Setup()
    form = SetupForm({**SetupForm(start_from=start_from).initial, **changes}, start_from=start_from)
    form.is_valid()
    return form


def test_the_form_has_a_place_for_every_option():
    placed = {*ROYAL_TABLES, *(name for names in OTHER_OPTIONS.values() for name in names), "end_by"}
    assert placed == set(OPTION_VALUES)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.sampled_from([DURBAN, CLASSIC]),
    st.lists(
        st.sampled_from([(name, value) for name, values in OPTION_VALUES.items() for value in values[:13]])
    ),
)
def test_any_rules_survive_a_trip_through_the_form(preset, changes):
    try:
        setup = Setup(replace(preset, **dict(changes[:4])), size=3, timer=None)
    except BadRules:
        assume(False)
    assert submit(setup).setup == setup


def test_with_no_script_a_new_style_refills_only_what_was_left_alone():
    assert submit(preset="classic").setup.rules == CLASSIC
    rules = submit(preset="classic", hand_size="7", end_at="3").setup.rules
    assert rules == replace(CLASSIC, hand_size=7, end_by="rounds", end_at=3)


def test_fields_that_are_not_sent_take_the_styles_values():
    form = SetupForm({"preset": "classic", "jokers": "true"}, start_from=Setup())
    assert form.is_valid()
    assert form.setup == Setup(replace(CLASSIC, jokers=True))


@pytest.mark.parametrize(
    ("changes", "fields", "words"),
    [
        ({"skip": "8"}, {"wild", "skip"}, "both the wild card and the skip card"),
        ({"dump": "A"}, {"dump", "ace_block"}, "one power at most"),
        ({"deck": "32"}, {"take", "deck"}, "runs from 7 to Ace"),
        ({"size": "13"}, {"size"}, "pick one"),
        ({"public": "true", "timer": "none"}, {"timer"}, "needs a timer"),
        ({"end_by": "points"}, {"end_at"}, "from 10 to 500 points"),
        ({"end_at": "21"}, {"end_at"}, "from 1 to 20 rounds"),
        ({"end_at": "many"}, {"end_at"}, "whole number"),
        ({"wild_points": "101"}, {"wild_points"}, "100"),
        ({"wild": "none"}, {"wild"}, "pick one"),
    ],
)
def test_a_clash_is_explained_beside_each_field_at_fault(changes, fields, words):
    errors = submit(**changes).errors
    assert set(errors) == fields
    assert all(words in messages[0] for messages in errors.values())


def test_faults_in_the_length_the_cards_and_the_table_show_together():
    form = submit(end_at="99", dump="8", public="true", timer="none")
    assert set(form.errors) == {"end_at", "wild", "dump", "timer"}
    assert set(submit(end_at="99", wild_points="many").errors) == {"end_at", "wild_points"}


def test_play_now_takes_a_preset_seats_and_length():
    form = PlayNowForm({"preset": "classic", "size": "8", "length": "3-rounds"})
    assert form.is_valid()
    assert form.setup == Setup(replace(CLASSIC, end_by="rounds", end_at=3), 8, timer=None)


@pytest.mark.parametrize(
    ("options", "title"),
    [
        ({"preset": "durban", "end_at": 5}, "Durban"),
        ({"preset": "durban", "skip": "7", "reverse": "J", "power_finish": False}, "Custom Durban"),
        (MZANSI.options(), "Mzansi"),
        ({**MAU_MAU.options(), "end_at": 200}, "Mau-Mau"),
        ({**MZANSI.options(), "hand_size": 7}, "Custom Mzansi"),
        ({"preset": "durban", "skip": "7", "reverse": "J"}, "Custom Durban"),
        ({"preset": "classic", "jokers": True}, "Custom Classic"),
    ],
)
def test_rules_are_named_for_what_they_are(options, title):
    assert wording.title(Rules.from_options(options)) == title


@pytest.mark.parametrize(
    "typed", [" 75 ", "\u0667\u0665", "\u06f7\u06f5", "\u096d\u096b", "\uff17\uff15", "\u200f75\u00a0"]
)
def test_a_number_reads_the_same_from_any_keyboard(typed):
    rules = submit(end_by="points", end_at=typed, wild_points=typed).setup.rules
    assert (rules.end_at, rules.wild_points) == (75, 75)


@pytest.mark.parametrize("style", STYLES)
def test_each_named_game_is_one_tap_and_seats_twelve(style):
    assert submit(preset=style, size="12").setup == Setup(STYLES[style], 12)
    form = PlayNowForm({"preset": style, "size": "12"})
    assert form.is_valid()
    assert form.setup == Setup(STYLES[style], 12, timer=None)


def test_a_page_that_lacks_the_newer_options_saves_what_it_shows():
    shown = {name: as_text(value) for name, value in DURBAN.options().items()}
    form = SetupForm({**shown, "filled": "durban"}, start_from=Setup(MZANSI))
    assert form.is_valid()
    assert form.setup.rules == DURBAN
