"""Choosing a game and its house rules."""

import re
from dataclasses import replace

from playwright.sync_api import expect

from games.engine import CLASSIC, MAU_MAU, MZANSI
from games.models import Room
from tests.support.browser import assert_accessible


def create(page):
    page.get_by_role("button", name="Create the room").click()
    expect(page).to_have_url(re.compile("/t/"))
    return Room.objects.latest("pk").rules


def test_another_game_says_which_changes_it_undid_and_offers_them_back(new_page):
    page = new_page()
    page.goto("/new/")
    page.get_by_label("Skip card").select_option("Q")
    page.get_by_label("Mau-Mau").check()
    expect(page.get_by_text("Jacks are wild")).to_be_visible()
    expect(page.get_by_label("Skip card")).to_have_value("8")
    expect(page.locator("#put-back")).to_contain_text("undid your changes to: Skip card")
    assert_accessible(page)
    page.get_by_role("button", name="Keep my changes").click()
    assert create(page) == replace(MAU_MAU, skip="Q")


def test_going_back_to_the_form_shows_its_house_rules_and_saves_them(new_page):
    page = new_page()
    page.goto("/new/")
    page.get_by_label("Classic").check()
    # This is also Durban's value, which a form that lost track of its game would take for one left alone.
    page.get_by_label("Skip card").select_option("J")
    page.get_by_role("button", name="Play to 100").click()
    chosen = replace(CLASSIC, skip="J", end_at=100)
    assert create(page) == chosen
    page.go_back()
    expect(page.get_by_label("Skip card")).to_have_value("J")
    expect(page.get_by_label("Classic")).to_be_checked()
    page.get_by_label("How many").fill("\u0667\u0665 ")
    assert create(page) == replace(chosen, end_at=75)


def test_saved_rules_are_played_against_bots_and_become_play_now(new_page):
    page = new_page()
    page.goto("/rules/saved/")
    page.get_by_label("Save these rules as").fill("Sunday")
    page.get_by_label("Mzansi").check()
    page.get_by_label("Wild on wild").select_option("No")
    page.get_by_role("button", name="Save these rules").click()
    expect(page.get_by_role("heading", name="Sunday")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Play bots").click()
    expect(page.locator(".match-name")).to_contain_text("Custom Mzansi")
    assert Room.objects.get().rules == replace(MZANSI, wild_on_wild=False)

    page.goto("/")
    expect(page.locator("#play-now-means")).to_have_text("Sunday. You and three bots.", use_inner_text=True)
    page.get_by_text("Change the game").click()
    page.locator(".solo").get_by_label("Classic").check()
    page.get_by_role("button", name="Play to 100").click()
    page.get_by_role("button", name="Deal me in").click()
    expect(page.locator(".match-name")).to_contain_text("Classic")
    assert Room.objects.latest("pk").rules == replace(CLASSIC, end_at=100)
