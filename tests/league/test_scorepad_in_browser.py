"""The scorepad's sums against the engine's, and its results over a bad link."""

from dataclasses import replace
from random import Random

from django.urls import reverse
from playwright.sync_api import expect

from games import bots
from games.engine import STYLES, apply, start, view_of
from games.engine.events import MatchEnded, RoundEnded
from games.league.models import EventTable
from games.league.models.table import new_seating
from games.league.scorepad.data import describe_rules
from tests.support.browser import assert_accessible
from tests.support.hall import seated_in_a_hall

AFTER_EACH_ROUND = """async (matches) => {
    const main = document.querySelector('[src$="scorepad/main.js"]');
    const { sidesOf, standing } = await import(new URL("sums.js", main.src));
    return matches.map(({ rules, hands }) => {
        const keyOf = (card) => rules.keys.findIndex(({ cards }) => cards.includes(card));
        const rounds = hands.map((round) => round.map((cards) => ({ keys: cards.map(keyOf) })));
        const game = { rules, names: hands[0] };
        const each = rounds.map((_, at) => standing({ ...game, rounds: rounds.slice(0, at + 1) }));
        const sides = sidesOf(game);
        const sideOf = (seat) => sides.findIndex((side) => side.includes(seat));
        const bySeat = (bySide) => hands[0].map((_, seat) => bySide[sideOf(seat)]);
        const places = bySeat(each.at(-1).places).map((place) => 1 + (place - 1) * sides[0].length);
        return { rounds: each.map(({ totals, over }) => [bySeat(totals), over]), places };
    });
}"""
STORED_PAGES = """async () => {
    const names = await caches.keys();
    const files = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
    const pages = files.flat().filter(({ url }) => !url.includes("/static/"));
    return Promise.all(pages.map(async (page) => (await caches.match(page, { ignoreVary: true })).text()));
}"""
# `wait_for_function` does not await a promise, so the answer is left in a variable.
PAD_IS_STORED = """() => {
    caches.match("/scorepad/", { ignoreVary: true }).then((shell) => (window.shell = shell));
    return window.shell && navigator.serviceWorker.controller;
}"""


def played(rules, players, seed):
    """What the pad is given, and what the engine made of it."""
    state, hands, expected = start(rules, players, f"{seed:064x}"), [], {"rounds": []}
    while not state.over:
        state, happened = apply(state, bots.choose("easy", view_of(state, state.turn), Random(seed)))
        for event in happened:
            if isinstance(event, RoundEnded):
                hands.append([list(hand) for hand in event.hands])
                expected["rounds"].append([list(state.scores), state.over])
            elif isinstance(event, MatchEnded):
                expected["places"] = list(event.places)
    return {"rules": describe_rules("", rules), "hands": hands}, expected


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name).dispatch_event("click")


def type_round(page, *scores):
    tap(page, "Score round")
    for score in scores:
        page.get_by_label("Points for").fill(str(score))
        page.keyboard.press("Enter")


def test_a_kitchen_game_adds_up_as_the_engine_does_and_two_tabs_keep_their_own(new_page):
    page = new_page()
    page.goto("/scorepad/")
    lengths = [{}, {"end_by": "rounds", "end_at": 3}, {"end_by": "points", "end_at": 90, "wild_points": 7}]
    rulesets = [replace(style, **length) for style in STYLES.values() for length in lengths]
    matches = [played(rules, (2, 3, 4, 12, 5)[seed % 5], seed) for seed, rules in enumerate(rulesets)]
    matches += [played(replace(rules, partners=True), 4, seed) for seed, rules in enumerate(rulesets)]
    assert page.evaluate(AFTER_EACH_ROUND, [one for one, _ in matches]) == [one for _, one in matches]

    for seat, name in enumerate(["Ann", " <b>Ben ", "Cat"], 1):
        page.get_by_label(f"Player {seat}").fill(name)
    page.get_by_label("Rules").select_option("Classic")
    tap(page, "Start scoring", "Score round 1", "Went out", "Next", "Save round")
    expect(page.get_by_role("alert")).to_contain_text("only one player goes out")
    tap(page, "King", "Ace", "Take back")
    page.reload()
    expect(page.get_by_label("Points for Cat")).to_have_value("10")
    assert_accessible(page)
    tap(page, "Cancel")
    type_round(page, 0, 0, 49)
    expect(page.get_by_role("heading", name="Ann and <b>Ben share the lead")).to_be_visible()

    other = page.context.new_page()
    other.goto("/scorepad/")
    tap(other, "New game")
    expect(other.get_by_label("Player 3")).to_have_value("Cat")
    tap(other, "Start scoring")
    type_round(other, 1, 2, 0)

    type_round(page, 5, 0, 1)
    expect(page.get_by_role("heading", name="<b>Ben wins")).to_be_visible()
    page.evaluate("() => { navigator.share = async ({ text }) => (window.shared = text) }")
    page.get_by_role("button", name="Share").click()
    assert "\n1. <b>Ben: 0\n2. Ann: 5\n3. Cat: 50\n" in page.evaluate("shared")
    tap(page, "edit round 1 for Cat", "Ace", "Save round")
    expect(page.locator("#to-go")).to_have_text("Final after 1 round. Later rounds don’t count.")
    tap(page, "Undo", "Undo", "Redo")
    expect(page.locator("#totals b")).to_have_text(["0", "0", "50"])
    expect(other.locator("#totals b")).to_have_text(["0", "1", "2"])

    tap(other, "New game")
    other.get_by_label("Partners").check()
    tap(other, "Start scoring")
    expect(other.get_by_role("alert")).to_have_text("Partners need exactly 4 names, and you gave 3.")
    other.get_by_label("Player 4").fill("Dan")
    expect(other.locator("#line-up")).to_have_text("Ann and Cat v <b>Ben and Dan")
    tap(other, "Start scoring")
    type_round(other, 0, 0, 9, 4)
    expect(other.get_by_role("alert")).to_contain_text("only one player goes out")
    tap(other, "Cancel")
    # The second round is blocked, so nobody goes out.
    for hands in ((30, 7, 0, 4), (1, 2, 3, 4)):
        type_round(other, *hands)
    expect(other.get_by_role("heading", name="Ann and Cat lead", exact=True)).to_be_visible()
    expect(other.locator("#totals b")).to_have_text(["4", "17"])


def test_a_result_made_with_no_signal_lands_once(new_page, client, club, ben, cat):
    event = seated_in_a_hall([ben, cat], club)
    table = event.tables.get()
    page = new_page(player=ben, service_workers="allow")
    page.goto(event.get_absolute_url())
    page.wait_for_function(PAD_IS_STORED)

    page.context.set_offline(True)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.get_by_role("link", name="Scorepad").click()
    for name in ("Score round 1", "Went out", "Joker", "Queen", "Save round", "Send the result"):
        page.get_by_role("button", name=name).click()
    page.reload()
    expect(page.locator("#outbox")).to_contain_text("Not sent yet")
    assert_accessible(page)
    assert event.tables.owing().exists()
    page.goto("/clubs/")
    expect(page.get_by_role("link", name="Open the scorepad")).to_be_visible()

    posts = []
    page.context.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    page.context.set_offline(False)
    page.goto("/rules/")
    expect(page.locator("#outbox .success")).to_contain_text("Game 1, table 1")
    page.goto(reverse("table_scorepad", args=[event.pk, table.seating]))
    expect(page.get_by_role("link", name="Back to the event")).to_be_visible()
    assert len(posts) == 1
    assert page.evaluate(STORED_PAGES) == [client.get("/scorepad/").text]
    assert list(table.seats.order_by("pk").values_list("score", "points")) == [(0, 12), (60, 0)]

    # As a backup from before the result would leave it.
    event.tables.update(counted=False, entered_at=None, entered_by=None)
    table.seats.update(place=None, score=None, points=None)
    page.reload()
    expect(page.locator("#outbox")).to_be_empty()
    page.get_by_role("button", name="Send the result").click()
    expect(page.locator("#outbox .success")).to_be_visible()
    assert list(table.seats.order_by("pk").values_list("score", "points")) == [(0, 12), (60, 0)]


def test_a_result_waits_for_the_server_and_its_maker_and_outlives_a_refusal(new_page, club, ben, cat):
    event = seated_in_a_hall([ben, cat], club)
    seating = event.tables.get().seating
    form, pad = (reverse(name, args=[event.pk, seating]) for name in ("table_result", "table_scorepad"))
    page, cats_phone = new_page(player=ben), new_page(player=cat)
    bens_cookies = page.context.cookies()
    page.goto(pad)
    page.clock.install()
    page.goto(form)
    page.route(f"**{form}", lambda route: None)
    for box, score in zip(page.locator("[data-name]").all(), ("0", "37"), strict=True):
        box.fill(score)
    with page.expect_request(f"**{form}"):
        page.keyboard.press("Enter")
    page.clock.fast_forward("00:11")
    expect(page.locator("#outbox")).to_contain_text("Not sent yet")
    page.route(f"**{form}", lambda route: route.fulfill(status=502))
    with page.expect_response(f"**{form}"):
        page.clock.fast_forward("00:30")

    page.context.add_cookies(cats_phone.context.cookies())
    page.goto("/scorepad/")
    expect(page.locator("#outbox")).to_contain_text("when the person who made it logs in")
    expect(page.get_by_role("main")).not_to_contain_text("Ben")
    page.unroute(f"**{form}")
    assert event.tables.owing().exists()

    EventTable.objects.update(seating=new_seating())
    page.context.add_cookies(bens_cookies)
    page.goto("/clubs/")
    expect(page.locator("#outbox .error")).to_contain_text("37")
    assert event.tables.owing().exists()
