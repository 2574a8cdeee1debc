import re
from html import unescape
from random import Random

import pytest
from django.template.loader import render_to_string
from pytest_django.asserts import assertContains, assertNotContains

from games import rooms
from games.engine import STYLES
from games.engine.cards import pack
from games.rooms.templatetags.lobby import rules_summary
from tests.factories import make_room
from tests.support.positions import any_rules


def test_durban_is_taught_with_cards_and_marks_what_we_decided(client):
    page = client.get("/rules/")
    for shown in (
        'data-card="JK" data-power="joker" data-badge="+5"',
        "Call 3, 2, 1",
        "our ruling",
        "Everyone gets 8 cards",
    ):
        assertContains(page, shown)


def test_classic_has_no_calls_and_warns_what_an_8_costs(client):
    page = client.get("/rules/?preset=Classic")
    assertContains(page, "one 8 left in your hand ends a match to 50")
    assertNotContains(page, "Call 3, 2, 1")


def test_a_link_to_the_house_style_still_shows_its_rules(client):
    assertContains(client.get("/rules/?skip=7&reverse=J"), "<mark>The next player misses a turn")


@pytest.mark.parametrize("style", STYLES)
def test_the_pictured_hand_matches_by_suit_by_rank_and_with_a_wild(client, style):
    page = client.get(f"/rules/?preset={style}")
    assert [fits for _, fits in page.context["example"]["hand"]] == [True, True, True, False]


def test_a_tables_sheet_links_to_the_page_for_its_own_rules_with_cards_from_its_deck(client):
    for seed in range(12):
        rules = any_rules(Random(seed))
        sheet = render_to_string("rooms/rules/summary.html", rules_summary(rules, 2))
        page = client.get(unescape(re.search(r'href="(/rules/[^"]*)"', sheet)[1]))
        assert page.context["rules"] == rules
        assert set(re.findall(r'data-card="(\w+)"', page.text)) <= set(pack(rules.deck, rules.jokers))


def test_a_link_whose_rules_clash_says_so_and_shows_the_standard_game(client):
    assertContains(client.get("/rules/?preset=mzansi&skip=8"), "shows standard Mzansi")


def test_the_waiting_room_counts_the_packs_for_those_seated(browser, ann):
    room = make_room(ann, bots=3, size=6, hand_size=10)
    assertContains(
        browser(ann).get(f"/t/{room.code}/"),
        "from a pack of 52 cards and two Jokers. Another pack is added if 5 play.",
    )
    rooms.add_bot(room, ann, "easy")
    assertContains(browser(ann).get(f"/t/{room.code}/"), "from two packs of 52 cards")
