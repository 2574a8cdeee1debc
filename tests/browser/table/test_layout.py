"""The table fits every screen, and can be played without a pointer or colour."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from games import engine
from games.engine.moves import DRAW
from tests.factories import make_match, make_player, make_room
from tests.support.browser import DESKTOP, assert_accessible
from tests.support.legibility import resize
from tests.support.table import draw_until, holding, play_until, position_of, seed_where, sit

SCREENS = [(844, 390), (667, 375), (390, 844), (360, 640), (320, 568), (1440, 900)]
BOXES = """(wanted) => [...document.querySelectorAll(wanted)].filter((one) => one.offsetWidth).map((one) => {
    const { left, top, right, bottom } = one.getBoundingClientRect();
    return { name: one.id || one.className, left, top, right, bottom };
})"""
# Scrolls to each card, and lists those whose rank or middle another element covers.
COVERED_CARDS = """() => [...document.querySelectorAll("#hand button")].filter((card) => {
    card.scrollIntoView({ block: "center", inline: "center" });
    const box = card.getBoundingClientRect();
    const hit = (down) => document.elementFromPoint(box.left + box.width / 2, box.top + box.height * down);
    return card.offsetWidth < 44 || hit(0.2) !== card || hit(0.5) !== card;
}).map((card) => card.id)"""


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return across > 2 and down > 2


def assert_all_in_view(page):
    """All that play needs is on the screen, and none of it is over another part."""
    screen = page.viewport_size
    needed = ".seat, .opponents .count, .piles, #status, .held, .tools button, #controls button, #side-panel"
    parts = page.evaluate(BOXES, needed)
    for part in parts:
        assert 0 <= part["left"] < part["right"] <= screen["width"], (screen, part)
        assert 0 <= part["top"] < part["bottom"] <= screen["height"], (screen, part)
    clashes = [(a["name"], b["name"]) for a, b in combinations(parts, 2) if overlap(a, b)]
    assert [pair for pair in clashes if pair[1] != pair[0].replace("seat", "count")] == [], screen


def deal_a_large_hand(ann, seats, cards=30):
    """The others play what they can while the first seat only draws."""
    others = [make_player("W" * 19 + letter) for letter in "abcdefghijk"[: seats - 1]]
    options = {
        "preset": "classic",
        "hand_size": 12,
        "must_play": False,
        "calls": True,
        "packs": 2,
        "end_at": 500,
    }
    match = make_match(ann, *others, seed="7" * 64, timer=60, **options)
    draw_until(match, cards)
    return match


@pytest.mark.parametrize("seats", [2, 4, 6, 12])
def test_the_table_fits_every_screen_with_thirty_cards_in_hand(new_page, ann, seats):
    page = sit(new_page, deal_a_large_hand(ann, seats), ann)
    assert page.locator("#hand button").count() >= 30
    for width, height in SCREENS:
        resize(page, width, height)
        where = f"{width}x{height}"
        assert page.evaluate(COVERED_CARDS) == [], where
        scrolled = page.evaluate(
            "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        )
        assert scrolled == [width, height]
        assert_all_in_view(page)
        for button in page.evaluate(BOXES, ".table button"):
            assert min(button["right"] - button["left"], button["bottom"] - button["top"]) >= 44, (
                where,
                button,
            )


@pytest.mark.parametrize("seats", [6, 12])
def test_a_font_of_24_px_hides_nothing_on_a_small_phone(new_page, ann, seats):
    page = sit(new_page, make_match(ann, bots=seats - 1, timer=60), ann, viewport=(360, 640))
    text_height = page.locator("#status").bounding_box()["height"]
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    for size in ((640, 360), (360, 640)):
        resize(page, *size)
        assert_all_in_view(page)
    assert page.locator("#status").bounding_box()["height"] > text_height


def test_a_hand_of_22_is_seen_whole_before_and_after_a_rotation(new_page, ann):
    page = sit(new_page, deal_a_large_hand(ann, 2, cards=22), ann)
    for size in ((390, 844), (844, 390), (390, 844)):
        resize(page, *size)
        (area,) = page.evaluate(BOXES, ".held")
        for box in page.evaluate(BOXES, "#hand button"):
            assert area["left"] <= box["left"] < box["right"] <= area["right"], (size, box)
            assert area["top"] <= box["top"] < box["bottom"] <= area["bottom"], (size, box)


def test_a_short_screen_shows_who_is_waiting_and_their_whole_names(new_page, ann):
    room = make_room(make_player("W" * 20), ann, bots=1)
    page = new_page((667, 320), ann)
    page.goto(room.get_absolute_url())
    names = page.locator("#seat-list bdi")
    expect(names).to_have_count(3)
    for name in names.all():
        expect(name).to_be_in_viewport(ratio=1)
        assert name.evaluate("name => name.scrollWidth <= name.clientWidth")


def test_only_a_wide_screen_has_the_side_panel_and_it_follows_the_match(new_page, ann, ben):
    match = make_match(ann, ben, end_at=2, seed="5" * 64)
    phone, desktop = sit(new_page, match, ben), sit(new_page, match, ann, viewport=DESKTOP)
    expect(desktop.locator("#panel-rules")).to_contain_text("Wild")
    expect(desktop.locator("#panel-scores tbody tr")).to_have_text(["You0", "Ben0"])
    play_until(match, lambda at: at.state.round == 2)
    expect(desktop.locator("#panel-scores abbr")).to_have_text("R1")
    totals = [str(points) for points in position_of(match).state.scores]
    expect(desktop.locator("#panel-scores tbody b")).to_have_text(totals)
    expect(desktop.locator("#long-log")).to_contain_text("went out")
    assert_accessible(desktop)
    expect(phone.locator("#panel-rules")).to_be_empty()


def test_an_opponents_thirty_cards_look_different_from_eight(new_page, ann, ben):
    few, many = sit(new_page, make_match(ann, ben), ben), sit(new_page, deal_a_large_hand(ann, 2))
    expect(few.locator("#count-0")).to_have_text("8")
    expect(few.locator("#count-0 i")).to_have_count(8)
    expect(many.locator("#count-0 i")).to_have_count(30)
    expect(many.locator("#hand")).to_have_count(0)
    assert_accessible(many)


def test_playable_cards_are_told_apart_by_height_and_name_as_well_as_colour(new_page, ann, ben):
    page = sit(new_page, make_match(ann, ben, seed=holding("5H")), ann, viewport=(844, 390))
    playable, rest = (
        page.evaluate(BOXES, f"#hand button{which}") for which in ("[data-playable]", ":not([data-playable])")
    )
    assert max(box["top"] for box in playable) < min(box["top"] for box in rest)
    expect(page.get_by_role("button", name="5 of hearts, playable")).to_be_visible()


def test_a_whole_match_is_played_by_keyboard_with_moves_announced_and_the_focus_kept(new_page, ann):
    match = make_match(ann, bots=1, seed=holding("8C", "5H"))
    page = sit(new_page, match, ann)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("s")
    expect(page.locator("#announcer")).to_contain_text("Top card:")
    while (
        status := page.wait_for_selector('#status[data-my-turn], #status[data-phase="over"]')
    ).get_attribute("data-phase") != "over":
        version = status.get_attribute("data-version")
        expect(page.locator("#hand :focus")).to_have_count(1)
        if page.locator("#hand [data-playable]").count():
            while not page.locator("#hand [data-playable]:focus").count():
                page.keyboard.press("ArrowRight")
            page.keyboard.press("c")
            page.keyboard.press("Enter")
            if page.is_visible("#chooser"):
                page.keyboard.press("ArrowRight")
                page.keyboard.press("Enter")
        else:
            page.keyboard.press("d")
        expect(page.locator("#status")).not_to_have_attribute("data-version", version)
    expect(page.locator("#announcer")).to_contain_text("went out")
    expect(page.locator("#result-title")).to_be_focused()
    assert position_of(match).over


@pytest.mark.parametrize(("motion", "flies"), [("no-preference", True), ("reduce", False)])
def test_cards_fly_unless_motion_is_reduced(new_page, ann, ben, motion, flies):
    match = make_match(ann, ben, seed=seed_where(lambda state: state.stock[0] == "JK"))
    page = sit(new_page, match, ann, reduced_motion=motion)
    expect(page.locator(".ghost")).to_have_count(0)
    draw = """() => new Promise((done) => {
        const count = () => done(document.querySelectorAll(".ghost").length);
        document.addEventListener("htmx:wsAfterMessage", count);
        document.querySelector("#draw").click();
    })"""
    assert bool(page.evaluate(draw)) == flies


def test_the_focus_moves_to_a_drawn_card_that_can_be_played(new_page, ann, ben):
    def draws_a_playable_card(state):
        return engine.apply(state, DRAW)[0].drawn

    page = sit(new_page, make_match(ann, ben, seed=seed_where(draws_a_playable_card)), ann)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("d")
    expect(page.locator("#hand [data-drawn]")).to_be_focused()
