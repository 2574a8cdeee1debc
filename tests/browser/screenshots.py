"""Takes the README's pictures of a real table: `make screenshots`. The test suite does not collect it."""

from playwright.sync_api import expect

from tests.factories import make_match, make_player
from tests.support.browser import DESKTOP
from tests.support.processes import ROOT
from tests.support.table import play_until, sit


def a_choice_of_answers(position):
    view = position.view(0)
    return position.moves > 4 and view.penalty and len(view.playable) > 1 and len(view.hand) > 5


def test_take_the_screenshots(new_page):
    me = make_player("Demo Naledi", avatar="protea")
    match = make_match(me, bots=3, timer=30, seed=f"{109:064x}")
    play_until(match, a_choice_of_answers)
    for name, viewport, scale in (("phone", (390, 780), 1.15), ("desktop", DESKTOP, 1)):
        page = sit(new_page, match, me, viewport=viewport, device_scale_factor=scale)
        expect(page.locator("#penalty")).to_be_visible()
        if viewport == DESKTOP:
            expect(page.locator("#panel-rules")).not_to_be_empty()
        page.wait_for_load_state("networkidle")
        page.screenshot(path=ROOT / "docs" / "images" / f"{name}.jpg", quality=85)
