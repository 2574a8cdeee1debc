from contextlib import closing
from datetime import UTC, datetime
from http.client import HTTPConnection
from urllib.parse import urlsplit

from playwright.sync_api import expect

from accounts.models import Player
from games import rooms
from games.models import Room
from games.rooms import Setup


def lose_first_answer(page, address):
    """The server gets the first post, but its answer never reaches the page."""
    posts = []

    def handle(route):
        posts.append(route)
        if len(posts) > 1:
            route.continue_()
            return
        # Not `route.fetch`, which would give the browser the answer's cookies.
        request, url = route.request, urlsplit(route.request.url)
        with closing(HTTPConnection(url.netloc)) as server:
            server.request("POST", url.path, request.post_data, request.all_headers())
            assert server.getresponse().status < 400

    page.route(address, handle)


def test_join_tapped_again_after_a_lost_answer_takes_one_seat(new_page, ann):
    room = rooms.create(ann, Setup())
    page = new_page()
    page.goto(room.get_absolute_url())
    lose_first_answer(page, "**/join/")
    page.get_by_label("Your name").fill("Zoe")
    page.get_by_role("button", name="Join the table").click()
    expect(page.locator("#seat-list")).to_contain_text("Zoe")
    page.get_by_role("button", name="Join the table").click()
    expect(page.locator(".is-mine")).to_contain_text("Zoe")
    assert room.seats.count() == Player.objects.count() == 2


def test_a_double_tap_adds_one_bot_and_a_later_tap_another(new_page, ann):
    room = rooms.create(ann, Setup(size=6))
    page = new_page(player=ann)
    page.goto(room.get_absolute_url())
    for free in (4, 3):
        with page.expect_response("**/bots/"):
            page.evaluate("for (const _ of [1, 2]) document.querySelector('#add-bot').click()")
        expect(page.locator("#place-free")).to_contain_text(f"{free} free seats")
    assert room.seats.count() == 3


def test_play_now_after_going_back_deals_another_game(new_page):
    page = new_page()
    page.goto("/")
    for _ in range(2):
        page.get_by_role("button", name="Play now").first.click()
        page.wait_for_url("**/t/*/")
        page.go_back()
    assert (Room.objects.count(), Player.objects.count()) == (2, 1)


def test_a_password_can_be_shown(new_page):
    page = new_page()
    page.goto("/accounts/signup/")
    for press, kind in (("Show", "text"), ("Hide", "password")):
        page.get_by_role("button", name=press).click()
        expect(page.get_by_label("Password")).to_have_attribute("type", kind)


def test_times_are_in_the_readers_zone(new_page, ann):
    Player.objects.update(date_joined=datetime(2026, 2, 28, 20, tzinfo=UTC))
    for zone, month in [("Pacific/Auckland", "Mar 2026"), ("America/Toronto", "Feb 2026")]:
        page = new_page(timezone_id=zone)
        page.goto(ann.get_absolute_url())
        expect(page.locator("time")).to_have_text(month)
