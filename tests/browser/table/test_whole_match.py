import re

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games import engine, rooms
from games.bots import HARD_VERSION
from games.daily.models import PLAYOUTS, DailyDeal
from games.models import Match
from tests.factories import make_match, make_room
from tests.support.browser import DESKTOP, assert_accessible
from tests.support.link import Link
from tests.support.table import expect_live, hand_of, play_to_the_end, play_until, position_of, sit, take_turn


@pytest.mark.parametrize(("preset", "seed"), [("durban", "3" * 64), ("classic", "4" * 64)])
@pytest.mark.long
def test_two_people_and_a_bot_finish_a_match_to_50(new_page, ann, ben, preset, seed):
    room = make_room(ann, ben, bots=1, preset=preset, end_by="points", end_at=50)
    pages = [new_page(player=ann, reduced_motion="reduce"), new_page(DESKTOP, ben, reduced_motion="reduce")]
    frames = []
    for page in pages:
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
        page.goto(room.get_absolute_url())
        expect_live(page)
    match = rooms.start(room, ann, seed=seed)
    for page in pages:
        expect(page.locator("#status")).to_have_attribute("data-phase", "playing")
    play_to_the_end(*pages)

    scores = position_of(match).state.scores
    assert max(scores) >= 50
    for page in pages:
        expect(page.locator("#result .total")).to_have_text([str(score) for score in sorted(scores)])
    assert frames
    assert seed not in "".join(frames)
    expect(pages[0].get_by_role("button", name="Rematch")).to_be_visible()
    assert_accessible(pages[0])
    pages[0].get_by_role("link", name="Replay and match record").click()
    expect(pages[0]).to_have_url(re.compile(f"/m/{match.slug}/$"))


def test_a_first_visit_through_to_a_dealt_table_is_at_most_200_kb(server, new_page):
    with Link(server) as link:
        page = new_page(base_url=link.url)
        page.goto("/", wait_until="networkidle")
        page.get_by_role("button", name="Play now").click()
        expect_live(page)
        page.wait_for_load_state("networkidle")
        expect(page.locator(".seat .mark")).to_have_text(["bot"] * 3)
        print(link.received, "bytes")
        assert 100_000 < link.received <= 200_000


@pytest.mark.long
def test_between_rounds_everyone_sees_the_hands_left_until_all_tap_continue(
    start_server, new_page, settings, ann, ben
):
    settings.PACE = 100
    start_server(env={"DURBAN_PACE": "100"})
    match = make_match(ann, ben, end_at=2, seed="5" * 64)
    play_until(match, lambda at: at.paused)
    ended = position_of(match).ended_round
    first, second = sit(new_page, match, ann), sit(new_page, match, ben)
    expect(first.locator("#pause [data-card]")).to_have_count(sum(map(len, ended.hands)))
    expect(first.locator("#pause")).to_contain_text(f"+{max(ended.points)}")
    expect(second.locator("#pause .mine")).to_contain_text("Ben")
    assert_accessible(first)
    first.get_by_role("button", name="Menu").click()
    expect(first.locator("#menu .behind:visible")).to_have_text(re.compile(r"Next deal\d+"))
    expect(first.locator("#menu")).to_contain_text(match.seed_hash)
    expect(first.locator("#menu fieldset")).to_be_hidden()
    first.keyboard.press("Escape")
    first.get_by_role("button", name="Continue").click()
    expect(first.locator("#continue")).to_be_hidden()
    assert hand_of(second) == []
    second.get_by_role("button", name="Continue").click()
    expect(first.locator("#hand button")).to_have_count(8)
    first.get_by_role("button", name="Score sheet").click()
    expect(first.locator("#sheet tbody b")).to_have_text([str(points) for points in ended.points])
    assert_accessible(first)


@pytest.mark.long
def test_after_500_moves_at_six_seats_every_screen_is_right_and_the_page_has_not_grown(new_page, ann):
    match = make_match(ann, bots=5, end_at=20, seed="6" * 64)
    pages = [sit(new_page, match, ann, reduced_motion="no-preference"), sit(new_page, match)]
    play_on = """(moves) => new Promise((done) => {
        const step = () => {
            const { myTurn, version } = document.querySelector("#status").dataset;
            if (myTurn === undefined) return;
            if (Number(version) >= moves) {
                document.removeEventListener("htmx:wsAfterMessage", step);
                return done();
            }
            document.querySelector("#call").click();
            document.querySelector("#hand [data-playable], #draw").click();
            document.querySelector("#chooser:not([hidden]) [data-suit]")?.click();
        };
        document.addEventListener("htmx:wsAfterMessage", step);
        step();
    })"""
    # Cards come and go with the hands; nothing else may.
    size = "document.querySelectorAll('body *:not(#hand *, .count i)').length"
    sizes = []
    for moves in (50, 500):
        pages[0].evaluate(play_on, moves)
        position = position_of(match)
        for page in pages:
            expect(page.locator("#status")).to_have_attribute("data-version", str(position.moves))
            expect(page.locator("#pile [data-card]")).to_have_attribute("data-card", position.state.top)
        expect(pages[0].locator("#effects .ghost, .moment, .bubble")).to_have_count(0)
        sizes.append(pages[0].evaluate(size))
    assert sizes[1] <= sizes[0] + 10


@pytest.mark.long
def test_two_players_get_the_same_daily_deal_and_see_their_results_beside_par(new_page):
    DailyDeal.objects.create(
        day=timezone.localdate(), seed="5" * 64, playouts={HARD_VERSION: [[10, 20, 30]] * PLAYOUTS}
    )
    hands, pages = [], [new_page(reduced_motion="reduce"), new_page(DESKTOP, reduced_motion="reduce")]
    for page in pages:
        page.goto("/daily/")
        assert_accessible(page)
        page.get_by_role("button", name="Play today’s deal").click()
        expect_live(page)
        hands.append(hand_of(page))
        expect(page.get_by_role("button", name="Hint")).to_have_count(0)
    deal = DailyDeal.objects.get()
    assert sorted(hands[0]) == sorted(hands[1]) == sorted(engine.start(engine.DURBAN, 4, deal.seed).hands[0])

    for page, match in zip(pages, Match.objects.order_by("pk"), strict=True):
        take_turn(page)
        page.wait_for_selector("#status[data-my-turn]")
        play_until(match, lambda at: at.over)
        score = str(position_of(match).state.scores[0])
        expect(page.locator("#daily-score")).to_have_text(score)
        expect(page.locator("#daily-verdict")).not_to_contain_text("The coach is looking")
        page.get_by_role("link", name="Today’s results").click()
        expect(page.locator("#share")).to_have_value(re.compile("par"))
        expect(page.locator("#daily-score")).to_have_text(score)
        expect(page.locator("#daily-par")).to_have_text("60")
    expect(page.get_by_text("of the 1 other so far")).to_be_visible()
    assert_accessible(page)
