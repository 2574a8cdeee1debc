"""The options, and R1."""

import pytest

from games.engine import CLASSIC, DURBAN, BadRules, Rules, start
from games.engine.cards import RANK, pack
from tests.support.positions import SEED, refused


def durban(**options):
    return Rules.from_options({"preset": "durban", **options})


def power_ranks(rules):
    return {RANK[card] or card for card in pack(rules.deck, rules.jokers) if rules.power[card]}


def test_r1_durban_has_six_kinds_of_power_card_and_classic_one():
    assert power_ranks(DURBAN) == {"2", "7", "8", "J", "A", "JK"}
    assert power_ranks(CLASSIC) == {"8"}


def test_r1_an_ace_is_ordinary_when_it_cannot_block():
    assert "A" not in power_ranks(durban(ace_block="off"))


def test_r1_dump_and_run_cards_are_power_cards():
    assert {"K", "3"} <= power_ranks(durban(dump="K", run="3"))


def test_r1_the_short_deck_runs_from_7_to_ace():
    assert [RANK[card] for card in pack(32, False)[:8]] == ["7", "8", "9", "10", "J", "Q", "K", "A"]
    assert len(pack(32, True)) == 34


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"dump": "7"}, "The 7 can't be both the reverse card and the dump card"),
        ({"take": "A"}, "The Ace can't be both the take card and the block card"),
        ({"deck": 32}, "The take card can't be the 2"),
    ],
)
def test_r1_a_clash_is_refused_by_name(options, message):
    with refused(BadRules, message):
        durban(**options)


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("colour", "blue"),
        ("hand_size", 2),
        ("hand_size", 13),
        ("hand_size", "8"),
        ("deck", 52.0),
        ("packs", True),
        ("jokers", 1),
        ("wild", None),
        ("skip", "JK"),
        ("take_amount", 6),
        ("draw_limit", 0),
        ("wild_points", 101),
        ("end_by", ["points"]),
        ("end_at", 21),
        ("preset", "uno"),
    ],
)
def test_an_unknown_option_or_a_value_out_of_range_is_refused_by_name(option, value):
    with refused(BadRules, option):
        durban(**{option: value})


def test_changing_end_by_does_not_reset_end_at():
    with refused(BadRules, "end_at must be a whole number from 10 to 500"):
        durban(end_by="points")


def test_rules_written_out_read_back_the_same():
    rules = durban(ace_block="suit", dump="K", end_at=3)
    assert Rules.from_options(rules.options()) == rules
    assert rules.changes() == {"ace_block": "suit", "dump": "K"}


@pytest.mark.parametrize("players", [1, 13])
def test_the_engine_takes_2_to_12_players(players):
    with refused(BadRules, "2 to 12 players"):
        start(DURBAN, players, SEED)
