"""Sound, the screen's lock and keyboards, as real phones and computers have them."""

from django.urls import reverse
from playwright.sync_api import expect

from games import live
from games.models import Match
from games.rooms.matchmaking import quick
from tests.factories import make_match
from tests.support.table import expect_live, expect_version, sit

# Headless Chromium has no speaker and no screen, so these count what the page asks of them.
WATCH_DEVICES = """
window.tones = window.locks = 0;
const start = AudioScheduledSourceNode.prototype.start;
OscillatorNode.prototype.start = function (at) {
  window.tones += this.context.state === "running";
  start.call(this, at);
};
navigator.wakeLock.request = async () => (window.locks++, { release: () => window.locks-- });
"""


def test_a_quick_match_is_heard_and_keeps_the_screen_awake_until_its_end(new_page, ann, ben):
    page = new_page(player=ann)
    page.add_init_script(WATCH_DEVICES)
    page.goto("/")
    page.evaluate("window.tappedHere = true")
    assert page.evaluate("locks") == 0
    page.get_by_role("button", name="Quick match").click()
    page.wait_for_url("**/quick/")
    assert page.evaluate("locks") == 1

    room = quick.ask(ben, "durban", 2).room
    page.wait_for_url(f"**{room.get_absolute_url()}")
    expect_live(page)
    match = Match.objects.get()
    if page.get_attribute("#table", "data-me") == "1":
        sit(new_page, match, ben).click('[data-action="draw"]')
    page.wait_for_function("() => tones > 0")
    assert page.evaluate("[tappedHere, locks]") == [True, 1]
    live.play_out(match)
    page.wait_for_function("() => locks === 0")


def test_a_table_can_be_left_and_another_reached_in_one_document(new_page, ann, ben):
    matches = [make_match(ann, ben), make_match(ann, bots=1)]
    page = sit(new_page, matches[0], ann)
    visit = """async (url) => {
        const main = document.querySelector('script[src$="web/main.js"]');
        (await import(new URL("visit.js", main.src))).visit(url);
    }"""
    for url in ("/rules/", matches[1].room.get_absolute_url()):
        page.evaluate(visit, url)
        page.wait_for_url(f"**{url}")
    expect_live(page)
    page.click('[data-action="draw"]')
    expect(page.locator("#status")).not_to_have_attribute("data-version", "0")
    assert matches[0].entries.count() == 1


def test_shortcuts_work_on_a_keyboard_with_no_latin_letters(new_page, ann, ben):
    page = sit(new_page, make_match(ann, ben), ann)
    page.dispatch_event("body", "keydown", {"key": "\N{CYRILLIC SMALL LETTER VE}", "code": "KeyD"})
    expect_version(page, 1)


def test_a_late_answer_to_a_page_that_was_left_loads_no_new_document(new_page, ann):
    page, search, held = new_page(player=ann), f"**{reverse('quick_search')}", []
    page.route(search, lambda route: held.append(route))
    page.goto("/")
    page.evaluate("""() => {
        window.loads = [];
        navigation.onnavigate = ({ destination }) => void (destination.sameDocument || loads.push(1));
        addEventListener("htmx:beforeSend", ({ target, detail }) => {
            if (target.id === "searching") window.search = Object.assign(detail.xhr, { timeout: 0 });
        });
    }""")
    with page.expect_request(search):
        page.get_by_role("button", name="Quick match").click()
        page.wait_for_url("**/quick/")
        page.evaluate("htmx.trigger('#searching', 'topic-changed')")
    page.evaluate("""async () => {
        (await import(document.querySelector("link[href$='visit.js']").href)).visit("/rules/");
    }""")
    page.wait_for_url("**/rules/")
    held[0].fulfill(headers={"HX-Redirect": "/leaderboard/"})
    page.wait_for_function("() => !window.search || search.readyState === XMLHttpRequest.DONE")
    assert page.evaluate("window.loads") == []
