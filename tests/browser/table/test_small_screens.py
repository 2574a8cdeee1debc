"""On a small phone, and with large text, nothing that the table says covers what play needs."""

from itertools import product

import pytest
from playwright.sync_api import expect

from games import live
from games.live import api
from games.standings import count_match
from tests.browser.table.test_layout import BOXES, COVERED_CARDS, assert_all_in_view, overlap
from tests.factories import make_match, make_player
from tests.support.legibility import faults_in, small_screens
from tests.support.table import sit

NEEDED = "#hand button, #controls button, #pile, .near .seat"
SHOW_ONLY = """(wanted) => {
    for (const bar of document.querySelectorAll("#chooser, #picker, #call-reminder, #absent")) {
        bar.toggleAttribute("hidden", !bar.matches(wanted));
        // Or the page's clock would hide it again.
        Object.defineProperty(bar, "hidden", { set() {}, configurable: true });
    }
}"""


def covered_by(page, bar, needed=NEEDED):
    pairs = product(page.evaluate(BOXES, bar), page.evaluate(BOXES, needed))
    return [f"{over['name']} covers {under['name']}" for over, under in pairs if overlap(over, under)]


@pytest.mark.parametrize("seats", [*(pytest.param(seats, marks=pytest.mark.long) for seats in (2, 4, 12)), 6])
def test_the_table_its_prompts_and_its_result_read(new_page, ann, seats):
    others = [make_player("W" * 19 + letter) for letter in "abcdefghijk"[: seats - 1]]
    match = make_match(ann, *others, seed="7" * 64, packs=2, same_rank=True)
    page, faults = sit(new_page, match, ann), []
    for screen in small_screens(page):
        assert_all_in_view(page)
        faults += [f"{screen}: {card} is covered" for card in page.evaluate(COVERED_CARDS)]
        for bar in ("#picker", "#call-reminder", "#absent", "#chooser"):
            page.evaluate(SHOW_ONLY, bar)
            # Naming a suit is all that can be done while it is asked.
            needed = "#hand button, #controls button" if bar == "#chooser" else NEEDED
            faults += [f"{screen}: {fault}" for fault in covered_by(page, bar, needed) + faults_in(page)]
        page.evaluate(SHOW_ONLY, "none")

    live.play_out(match)
    count_match(match.pk)
    expect(page.get_by_role("button", name="Rematch")).to_be_visible()
    for screen in small_screens(page):
        faults += [f"{screen}: {fault}" for fault in faults_in(page, "#result")]
        for button in ("Rematch", "Leave"):
            expect(page.locator("#result").get_by_role("button", name=button)).to_be_in_viewport(ratio=1)
    assert not faults, "\n".join(dict.fromkeys(faults))


def test_the_way_back_to_a_seat_that_a_bot_holds_covers_nothing(new_page, ann, ben):
    match = make_match(ann, ben, seed="7" * 64)
    api._submit(match, lambda change: change.hand_to_bot(0))
    page = sit(new_page, match, ann)
    for screen in small_screens(page):
        expect(page.get_by_role("button", name="I’m back")).to_be_in_viewport(ratio=1)
        assert covered_by(page, "#stand-in", f"{NEEDED}, .seat, #status, .held, #log") == [], screen
        assert faults_in(page) == [], screen
    page.get_by_role("button", name="I’m back").click()
    expect(page.locator("#call")).to_be_visible()
