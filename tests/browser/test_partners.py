"""Two against two, from the room form to a rematch."""

import re

import pytest
from playwright.sync_api import expect

from games.models import Room
from tests.support.browser import assert_accessible
from tests.support.rooms import pairs_of
from tests.support.table import expect_live, play_by_script


def tap(page, name):
    page.get_by_role("button", name=name).click()


def test_the_switch_holds_four_seats_through_a_change_of_game_and_going_back(new_page):
    page = new_page()
    page.goto("/new/")
    switch, four, six = page.get_by_label("Partners"), *(page.get_by_label(n, exact=True) for n in "46")
    six.check()
    switch.check()
    switch.uncheck()
    expect(six).to_be_checked()
    switch.check()
    page.get_by_label("Mau-Mau").check()
    page.goto("/")
    page.go_back()
    expect(switch).to_be_checked()
    expect(four).to_be_checked()
    expect(six).to_be_disabled()

    page.goto("/")
    page.get_by_text("Change the game").click()
    page.get_by_label("Seats").select_option("2")
    switch.check()
    expect(page.get_by_label("Seats")).to_have_value("4")


@pytest.mark.long
def test_two_people_play_two_bots_and_stay_partners_for_a_rematch(new_page, ann, ben):
    host, friend = pages = [new_page(player=player, reduced_motion="reduce") for player in (ann, ben)]
    host.goto("/new/")
    host.get_by_label("Partners").check()
    tap(host, "Create the room")
    host.wait_for_url("/t/*/")
    expect_live(host)
    friend.goto(host.url)
    tap(friend, "Join side 2")
    expect(host.get_by_role("region", name="Side 2")).to_contain_text("Ben")
    tap(host, "Join side 2")
    expect(friend.get_by_role("region", name="Side 2 yours")).to_contain_text("Ann")
    expect(host.locator("#status")).to_contain_text("the two of you against two bots")
    assert_accessible(host)
    tap(host, "Start the match")
    for page in pages:
        expect(page.locator("#status")).to_have_attribute("data-phase", "playing")
    play_by_script(*pages)

    room = Room.objects.get()
    first = room.match
    for page in pages:
        expect(page.locator(".tally")).to_contain_text("Ann and Ben:")
        ours = page.locator("#result tbody", has_text="Ann")
        expect(ours).to_contain_text("Ben")
        expect(ours.locator("tr")).to_have_count(2)
        expect(ours.locator(".side-total")).to_contain_text(re.compile("Won|Lost|Tied"))
    for page in pages:
        tap(page, "Rematch")
    for page in pages:
        expect(page.locator("#status")).to_have_attribute("data-phase", "playing")
    room.refresh_from_db()
    assert room.match != first
    assert pairs_of(first) == pairs_of(room.match) == {"Ann Ben", "bot bot"}
    places = dict(first.participants.exclude(player=None).values_list("player", "place"))
    assert places[ann.pk] == places[ben.pk] in (1, 3)
