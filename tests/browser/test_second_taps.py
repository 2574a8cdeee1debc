"""A whole match over a slow link, by two first-time visitors who tap everything twice."""

from playwright.sync_api import expect

from accounts.models import Player
from games.models import Entry, Match, Room
from tests.support.link import Link
from tests.support.table import expect_live, expect_version


def tap_twice(target):
    """The second tap comes down where the first did, whatever is there by then."""
    target.click(trial=True)
    box = target.bounding_box()
    for _ in range(2):
        target.page.mouse.click(box["x"] + min(box["width"] / 2, 14), box["y"] + box["height"] / 3)


def button(page, name):
    return page.get_by_role("button", name=name)


def take_turn(page):
    before = page.get_attribute("#status", "data-version")
    playable = page.locator("#hand button[data-playable]")
    if playable.count():
        if page.locator('[data-action="call"].due').count():
            tap_twice(page.locator('[data-action="call"]'))
        tap_twice(playable.first)
        if page.is_visible("#chooser"):
            tap_twice(page.locator('[data-suit="H"]'))
    else:
        tap_twice(page.locator('[data-action="draw"]'))
    expect(page.locator("#status")).not_to_have_attribute("data-version", before)
    return int(page.get_attribute("#status", "data-version"))


def test_every_button_tapped_twice_acts_once(server, new_page):
    with Link(server) as link:
        host, friend = pages = [new_page(base_url=link.url, reduced_motion="reduce") for _ in range(2)]
        host.goto("/")
        link.delay = 0.05
        tap_twice(host.get_by_role("link", name="Play with friends"))
        tap_twice(button(host, "Create the room"))
        expect_live(host)
        room = Room.objects.get()
        # Six moves, with a wild, calls and draws.
        short = {"end_by": "rounds", "end_at": 1, "hand_size": 3}
        Room.objects.update(options=room.options | short, seed=f"{28:064}", timer=None)

        friend.goto(room.get_absolute_url())
        friend.get_by_label("Your name").fill("Zoe")
        tap_twice(button(friend, "Join the table"))
        expect(friend.locator(".is-mine")).to_contain_text("Zoe")
        expect(host.locator("#seat-list")).to_contain_text("Zoe")
        tap_twice(button(host, "Start the match"))
        for page in pages:
            expect(page.locator("#status")).to_have_attribute("data-phase", "playing")

        turns = 0
        while host.get_attribute("#status", "data-phase") == "playing":
            (mover,) = (page for page in pages if page.locator("#status[data-my-turn]").count())
            turns += 1
            assert take_turn(mover) == turns
            for page in pages:
                expect_version(page, turns)
        assert Entry.objects.filter(kind=Entry.Kind.MOVE).count() == turns == 6

        for page in pages:
            tap_twice(button(page, "Rematch"))
        expect(host.locator("#status")).to_have_attribute("data-phase", "playing")
        assert (Player.objects.count(), Room.objects.count(), Match.objects.count()) == (2, 1, 2)
