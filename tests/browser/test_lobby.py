"""The home page, the room form, quick match and the rules page."""

import re

import pytest
from playwright.sync_api import expect

from games.engine import MZANSI, STYLES
from games.live.messaging import topics
from games.models import Room, Ticket
from games.rooms.matchmaking import quick
from tests.factories import make_guest, make_match, make_room
from tests.support.browser import DESKTOP, assert_accessible
from tests.support.processes import wait_until
from tests.support.rooms import ago

TOO_SMALL = """() => [...document.querySelectorAll("button, .button, select, summary, input")]
  .filter((control) => control.checkVisibility())
  .map((control) => control.closest("label.check") ?? control)
  .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
  .map((control) => control.outerHTML)"""


def expect_playing(page):
    expect(page.locator("#status")).to_have_attribute("data-phase", "playing")


def test_play_now_deals_at_a_tap_and_home_leads_back_to_the_game(new_page):
    page = new_page()
    page.goto("/")
    page.get_by_role("button", name="Play now").click()
    expect_playing(page)
    table = page.url
    page.goto("/")
    page.get_by_role("link", name="Back to your game").click()
    expect(page).to_have_url(table)


def test_the_game_against_bots_can_be_changed(new_page):
    page = new_page()
    page.goto("/")
    page.get_by_text("Change the game").click()
    choices = page.locator(".solo")
    choices.get_by_label("Classic").check()
    choices.get_by_label("Seats").select_option("2")
    choices.get_by_label("Hard").check()
    page.get_by_role("button", name="Deal me in").click()
    expect_playing(page)
    room = Room.objects.get()
    assert (room.rules.preset, [seat.bot_level for seat in room.seats.all()]) == ("classic", ["", "hard"])


@pytest.mark.parametrize("script", [True, False])
def test_play_now_deals_the_game_that_is_shown_even_after_going_back(new_page, script):
    page = new_page(java_script_enabled=script)
    page.goto("/")
    line = page.locator("#play-now-means")
    expect(line).to_have_text("You and three bots.", use_inner_text=True)
    page.get_by_text("Change the game").click()
    page.get_by_label("Mau-Mau").check()
    expect(line).to_have_text("The game as you have changed it.", use_inner_text=True)
    page.get_by_role("button", name="Play now").click()
    page.wait_for_url("**/t/*/")
    assert Room.objects.get().rules == STYLES["mau-mau"]

    page.go_back()
    expect(page.get_by_label("Mau-Mau")).to_be_checked()
    page.get_by_role("button", name="Play now").click()
    page.wait_for_url("**/t/*/")
    assert Room.objects.latest("pk").rules == STYLES["mau-mau"]


def test_two_strangers_meet_by_quick_match(new_page):
    first, second = new_page(), new_page()
    for page in (first, second):
        page.goto("/")
        page.get_by_role("button", name="Quick match").click()
    for page in (first, second):
        expect_playing(page)
    assert first.url == second.url


def test_going_back_from_quick_match_leaves_the_queue_but_a_reload_does_not(new_page, ann, ben):
    page = new_page(player=ann, service_workers="allow")
    page.goto("/")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.get_by_role("button", name="Quick match").click()
    page.wait_for_url("**/quick/")
    page.go_back()
    wait_until(lambda: Ticket.objects.get().seen_at < Ticket.objects.get().created_at, 20, "the page's word")
    assert quick.ask(ben, "durban", 2).room is None

    quick.cancel(ben)
    page.get_by_role("button", name="Quick match").click()
    page.wait_for_url("**/quick/")
    page.reload()
    other = new_page(player=ben)
    other.goto("/")
    other.get_by_role("button", name="Quick match").click()
    expect_playing(page)


def test_a_lonely_quick_match_offers_bots(new_page):
    page = new_page()
    page.goto("/")
    page.get_by_role("button", name="Quick match").click()
    expect(page.get_by_role("status")).to_contain_text("1 of 2 players")
    assert_accessible(page)
    Ticket.objects.update(created_at=ago(seconds=15))
    for topic in quick.TOPICS:
        topics.publish(topic)
    page.get_by_role("button", name="Fill with bots").click()
    expect_playing(page)


def test_the_form_fills_in_a_style_suggests_two_packs_and_explains_a_clash(new_page):
    page = new_page()
    page.goto("/new/")
    page.get_by_label("Classic").check()
    expect(page.get_by_label("How many")).to_have_value("50")
    page.get_by_role("radio", name="9", exact=True).check()
    page.get_by_label("Mzansi").check()
    expect(page.get_by_label("Skip card")).to_have_value("7")
    page.get_by_role("button", name="Use two packs").click()
    page.get_by_label("Reverse card").select_option("2")
    page.get_by_role("button", name="Create the room").click()

    expect(page.locator('[data-field="take"] .errorlist')).to_be_visible()
    expect(page.locator('[data-field="reverse"] .errorlist')).to_be_in_viewport()
    assert_accessible(page)
    page.get_by_label("Reverse card").select_option("J")
    page.get_by_role("button", name="Create the room").click()
    expect(page).to_have_url(re.compile("/t/"))
    assert Room.objects.get().rules.changes(MZANSI) == {"packs": 2}


def test_giving_skip_the_reverse_cards_rank_swaps_them(new_page):
    page = new_page()
    page.goto("/new/")
    page.get_by_label("Skip card").select_option("7")
    expect(page.get_by_label("Reverse card")).to_have_value("J")


@pytest.mark.parametrize("viewport", [(360, 640), DESKTOP])
def test_every_page_is_accessible_fits_the_width_and_has_large_controls(new_page, viewport):
    guest = make_guest("Wwwwwwwwwwwwwwwwwwww")
    own = make_room(guest, make_guest("Mmmmmmmmmmmmmmmmmmmm"), bots=1, public=True, jokers=False)
    make_match(guest, bots=1)
    page = new_page(viewport, guest, reduced_motion="reduce")
    for path in (
        "/",
        "/you/",
        "/new/",
        "/rules/",
        f"/t/{own.code}/",
        f"/t/{make_room().code}/",
        "/t/AAAAAA/",
    ):
        page.goto(path)
        page.evaluate("document.querySelectorAll('details').forEach((part) => (part.open = true))")
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport[0], path
        assert page.evaluate(TOO_SMALL) == [], path
        assert_accessible(page)
