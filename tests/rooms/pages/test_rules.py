import re
from html import unescape
from random import Random

import pytest
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.html import strip_tags
from pytest_django.asserts import assertContains, assertNotContains

from games import rooms
from games.engine import STYLES
from games.engine.cards import pack
from games.rooms.templatetags.lobby import rules_query, rules_summary
from games.text import guide
from games.text.power_cards import power_cards
from tests.factories import make_room
from tests.support.positions import any_rules


def unfolded(html):
    """The words that show before anything is unfolded."""
    return unescape(strip_tags(re.sub(r"</summary>.*?</details>", "", html, flags=re.DOTALL)))


def test_every_summary_of_the_rules_starts_with_the_aim(browser, ann):
    room = make_room(ann, end_at=3)
    aim, address = guide.the_aim(room.rules), room.get_absolute_url()
    guide_page = f"/rules/?{rules_query(room.rules)}"
    for player, path in ((None, address), (ann, address), (ann, f"{address}rules/"), (None, guide_page)):
        body = browser(player).get(path).text.split("</head>")[-1]
        assert aim in unfolded(body)
        assert body.index(aim) < body.index("Match the top card") < body.index("The next player")
    for path in (address, guide_page):
        assertContains(browser().get(path), f'"og:description" content="{guide.AIM}')
    assert guide.AIM in (settings.BASE_DIR / "docs/rules.md").read_text().split("\n\n")[1]


def test_an_invitation_shows_who_invites_and_house_rules_and_folds_the_rest(client, ann):
    room = make_room(ann, calls=False)
    page = client.get(room.get_absolute_url()).text
    shown = unfolded(page)
    assert shown.index("Ann invites you") < shown.index("Join the table") < shown.index("Calls: No")
    for folded in ("The next player", "Not rated", room.seed_hash):
        assert folded in page
        assert folded not in shown


def test_the_rules_page_folds_the_fine_points_and_loses_none(client):
    topics = (guide.the_deal, guide.a_turn, guide.penalties, guide.calls, guide.winning)
    for rules in (*STYLES.values(), *(any_rules(Random(seed)) for seed in range(6))):
        page = client.get(f"/rules/?{rules_query(rules)}").text
        points = [point for topic in topics for point in topic(rules)]
        points += [point for power in power_cards(rules) for point in power.points]
        assert [point.text for point in points if point.text not in unescape(page)] == []
        assert "our ruling" not in unfolded(page)
        assert "1,000 moves" not in unfolded(page)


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
