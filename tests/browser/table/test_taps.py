"""A tap does what the player chose, and only that."""

import pytest
from playwright.sync_api import expect

from games import rooms
from tests.factories import make_match, make_room
from tests.support.table import (
    card,
    expect_live,
    expect_version,
    holding,
    middle_of,
    moves_of,
    seed_where,
    sit,
)

# The clock stands still, so that the second tap is a moment after the first however slow the machine is.
NOW = "2030-01-01T12:00:00"


def stop_the_clock(page):
    page.clock.install(time=NOW)
    page.clock.pause_at(NOW.replace(":00:00", ":00:02"))


@pytest.mark.parametrize(("cards", "packs"), [(("JH", "QH"), 1), (("JH", "JH"), 2)])
def test_a_double_tap_on_a_jack_plays_only_the_jack(new_page, ann, ben, cards, packs):
    def wanted(state):
        return state.suit == "H" and all(state.hands[0].count(one) == cards.count(one) for one in cards)

    match = make_match(ann, ben, packs=packs, seed=seed_where(wanted, packs=packs))
    page = sit(new_page, match, ann, has_touch=True)
    stop_the_clock(page)
    x, y = middle_of(card(page, "JH"))
    page.touchscreen.tap(x + 10, y)
    expect_version(page, 1)
    page.touchscreen.tap(x + 10, y)
    assert moves_of(page, match) == ["play JH"]
    page.clock.resume()
    card(page, cards[1]).click()
    expect_version(page, 2)


def test_a_double_tap_on_draw_does_not_keep_the_card(new_page, ann, ben):
    match = make_match(ann, ben, seed=seed_where(lambda state: state.stock[0] == "8H"))
    page = sit(new_page, match, ann)
    stop_the_clock(page)
    place = middle_of(page.locator("#draw"))
    page.mouse.click(*place)
    expect(page.locator('[data-action="pass"]')).to_be_visible()
    page.mouse.click(*place)
    assert moves_of(page, match) == ["draw"]


def test_a_shaded_card_tapped_during_a_pick_starts_the_pick_afresh(new_page, ann, ben):
    def wanted(state):
        ranks = [held[:-1] for held in state.hands[0]]
        return state.suit == "H" and {"5H", "5S", "9H"} <= set(state.hands[0]) and ranks.count("9") == 1

    match = make_match(ann, ben, same_rank=True, seed=seed_where(wanted, same_rank=True))
    page = sit(new_page, match, ann)
    card(page, "5H").click()
    card(page, "9H").click()
    expect(page.locator("#hand .picked")).to_have_attribute("data-card", "9H")
    assert moves_of(page, match) == []


def test_enter_held_on_an_8_leaves_the_chooser_waiting(new_page, ann, ben):
    match = make_match(ann, ben, seed=holding("8C"))
    page = sit(new_page, match, ann)
    card(page, "8C").focus()
    for _ in range(3):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    expect(page.locator("#chooser")).to_be_visible()
    assert moves_of(page, match) == []


def test_a_press_that_began_on_draw_does_not_end_on_keep(new_page, ann, ben):
    match = make_match(ann, ben, seed=seed_where(lambda state: state.stock[0] == "8H"))
    page = sit(new_page, match, ann)
    page.hover("#draw")
    page.mouse.down()
    page.keyboard.press("d")
    expect_version(page, 1)
    page.mouse.up()
    assert moves_of(page, match) == ["draw"]


def test_a_row_that_slides_under_the_finger_is_not_tapped(new_page, ann):
    room = make_room(ann, bots=3)
    page = new_page(player=ann)
    page.goto(room.get_absolute_url())
    expect_live(page)
    stop_the_clock(page)
    removes, asked = page.get_by_role("button", name="Remove"), []
    page.on("request", lambda request: request.method == "POST" and asked.append(request.url))
    place = middle_of(removes.nth(1))
    rooms.remove(room, ann, room.seats.exclude(player=ann)[1].pk)
    expect(removes).to_have_count(2)
    page.mouse.click(*place)
    page.clock.resume()
    removes.first.click()
    expect(removes).to_have_count(1)
    assert len(asked) == 1
