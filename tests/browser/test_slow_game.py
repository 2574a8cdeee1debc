"""Two browsers that are never open together finish a slow game, across a restart and an upgrade."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from games import engine
from games.live.messaging import presence
from games.models import Match, Room
from tests.support.browser import assert_accessible
from tests.support.processes import wait_until
from tests.support.push import PushService, allow_push, deliver
from tests.support.table import expect_live, seed_where, take_turn

SHORT = {"hand_size": 3, "end_by": "rounds", "end_at": 1, "calls": False}
TURNS = 5
NEXT_RELEASE = "/static/ffffffffffff/"


def over_in_five_turns(state):
    """Each of them with one plain card to play."""
    for _ in range(TURNS):
        cards = engine.view_of(state, state.turn).playable
        if len(cards) != 1 or state.rules.power[cards[0]]:
            return False
        state, _ = engine.apply(state, engine.parse_move(f"play {cards[0]}"))
    return True


class Person:
    def __init__(self, name, page, device):
        self.name, self.browser, self.device = name, page.context, device
        allow_push(page, device)
        page.close()

    @contextmanager
    def opens(self, url):
        with self.browser.new_page() as page:
            page.goto(url)
            yield page
        # A server that was killed before storing this would think for a while that they were still there.
        wait_until(lambda: not presence.looking().exists(), what=f"{self.name} to be gone")

    def is_told(self, count):
        """Waits for their latest push, and returns it."""
        wait_until(lambda: len(self.device.pushes) >= count, what=f"push {count} to {self.name}")
        return self.device.pushes[-1].message


def takes_the_offer(page):
    page.get_by_role("button", name="Notify me").click()
    expect(page.get_by_text("This browser will tell you.")).to_be_visible()


@pytest.mark.long
def test_the_home_page_and_notifications_lead_two_people_through_a_slow_game(
    new_page, start_server, tmp_path
):
    with PushService(tmp_path) as service:
        server = start_server(env=service.environment)
        ann, ben = (
            Person(name, new_page(reduced_motion="reduce", service_workers="allow"), service.device())
            for name in ("Ann", "Ben")
        )
        with ann.opens("/new/") as page:
            page.get_by_label("Your name").fill("Ann")
            page.check('[name="size"][value="2"]')
            page.check('[name="timer"][value="86400"]')
            page.get_by_role("button", name="Create the room").click()
            takes_the_offer(page)
            invitation = page.url
        rules = engine.Rules.from_options({"preset": "durban", **SHORT})
        Room.objects.update(options=rules.options(), seed=seed_where(over_in_five_turns, **SHORT))

        with ben.opens(invitation) as page:
            page.get_by_label("Your name").fill("Ben")
            page.get_by_role("button", name="Join the table").click()
            # The seats are drawn by lot.
            ben_leads = page.get_attribute("#table[data-me]", "data-me") == "0"
            if ben_leads:
                expect_live(page)
                take_turn(page)
            page.goto("/")
            expect(page.locator("[data-your-turn]")).to_have_count(0)
            assert_accessible(page)
            takes_the_offer(page)

        turns = range(TURNS - ben_leads)
        for turn in turns:
            mover, other = (ben, ann) if turn % 2 else (ann, ben)
            message = mover.is_told(turn // 2 + 1)
            if turn == 2:
                server.env["DJANGO_SETTINGS_MODULE"] = "tests.support.next_release"
            if turn in (1, 2):
                server.restart()
            title, _, link = deliver(mover.browser, message)
            assert (title, link) == (f"Your turn against {other.name} (guest)", invitation)
            with mover.opens(link if turn < 2 else "/") as page:
                if turn >= 2:
                    page.click("[data-your-turn]")
                expect_live(page)
                take_turn(page)

        with other.opens("/") as page:
            page.get_by_role("link", name="see the result").click()
            expect(page.locator("#status")).to_have_attribute("data-phase", "over")
            wait_until(
                lambda: page.evaluate("caches.keys()") == [NEXT_RELEASE], what="the new service worker"
            )
        assert len(ann.device.pushes) + len(ben.device.pushes) == len(turns)
        assert not Match.objects.get().entries.filter(kind="move").exclude(actor="player").exists()
