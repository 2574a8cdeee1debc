"""Fourteen people, in fourteen browsers, from one link to the podium and the season's table."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Player
from games import live
from games.league.events import states
from games.league.models import Club, Event
from tests.factories import make_player
from tests.support.browser import assert_accessible
from tests.support.league import TIMES, make_event, shift
from tests.support.processes import wait_until
from tests.support.table import expect_live, position_of, take_turn

ACCOUNTS = ("Bongani", "Chloé", "Devan", "Fatima", "Johan", "Kavitha")
GUESTS = ("Lindiwe", "Musa", "Naledi", "Priya", "Sipho")
NO_SHOW, LATECOMER, LEAVER = "Thabo", "Zanele", "Musa"
# For what every browser does at the same moment.
ALL_AT_ONCE_MS = 120_000


class Night:
    def __init__(self, new_page):
        self.new_page, self.pages = new_page, {}

    def found_the_club(self, organiser):
        page = self.pages[organiser.name] = self.new_page(player=organiser, reduced_motion="reduce")
        page.goto("/clubs/new/")
        page.get_by_label("Club name").fill("Berea Eights")
        assert_accessible(page)
        page.get_by_role("button", name="Found the club").click()
        self.link = page.get_by_label("The invitation’s link").input_value()
        assert_accessible(page)
        page.get_by_role("button", name="Enter").click()
        expect(page.locator("#event-live")).to_be_visible()
        self.event = Club.objects.get(name="Berea Eights").events.get()
        # One test cannot mind fourteen turn timers on a busy machine.
        soon = timezone.now() + timedelta(minutes=10)
        Event.objects.filter(pk=self.event.pk).update(deadline=soon, due_at=timezone.now(), timer=600)

    def follow_the_link(self, name, player=None):
        page = self.pages[name] = self.new_page(
            player=player, reduced_motion="reduce", device_scale_factor=0.5
        )
        # Drawing the pictures fourteen times over would be most of the test's work.
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.setBlockedURLs", {"urls": ["*.svg*", "*.woff2"]})
        page.goto(self.link)
        if player is None:
            page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name="Join and enter").click()
        expect(page.locator("#choices")).to_be_visible()

    def at_their_tables(self, game):
        """Waits until every page has taken its player to their table, and returns the names at each."""
        dealt = self.event.tables.filter(game=game)
        wait_until(lambda: dealt.exists() and not dealt.filter(match=None).exists(), 60, f"game {game}")
        names = []
        for table in dealt:
            names.append([sat.name for sat in table.match.participants.all()])
            for name in names[-1]:
                expect(self.pages[name].locator("#table[data-me]")).to_have_attribute(
                    "data-match", table.match.slug, timeout=ALL_AT_ONCE_MS
                )
        return names

    def play_the_tables(self, game):
        """One turn is tapped. The rest are chosen by a bot, and stored as the players' own."""
        for table in self.event.tables.filter(game=game):
            position = position_of(table.match)
            if table.number == 1 and position.person_on_turn:
                page = self.pages[table.match.participants.get(seat=position.state.turn).name]
                expect_live(page)
                take_turn(page)
            live.play_out(table.match)
        wait_until(lambda: not self.event.tables.filter(game=game, counted=False).exists(), 60, "the results")


@pytest.mark.long
def test_a_night_with_a_latecomer_a_no_show_a_leaver_and_a_restart(start_server, new_page, ann):
    server = start_server(env={"DURBAN_PACE": "1"})
    night = Night(new_page)
    night.found_the_club(ann)
    event, pages = night.event, night.pages
    for name in ACCOUNTS:
        night.follow_the_link(name, make_player(name))
    for name in (NO_SHOW, *GUESTS):
        night.follow_the_link(name)
        if name == NO_SHOW:
            pages.pop(name).close()
    expect(pages["Ann"].locator("#here li")).to_have_count(13)
    assert_accessible(pages["Ann"])
    Player.objects.filter(nickname=NO_SHOW).update(seen_at=timezone.now() - timedelta(minutes=6))

    pages["Ann"].get_by_role("link", name="Organise this event").click()
    pages["Ann"].get_by_text("Start now").click()
    pages["Ann"].get_by_role("button", name="Start the event").click()
    assert [len(table) for table in night.at_their_tables(1)] == [4, 4, 4]
    expect(pages["Priya"].locator("#event-banner")).to_contain_text("Game 1 of 3")
    night.follow_the_link(LATECOMER)
    expect(pages[LATECOMER].locator("#in-play li")).to_have_count(3)
    night.play_the_tables(1)

    # Each page comes back by itself, and the next game starts when the last of them is ready.
    expect(pages[LATECOMER].locator("#standings tbody tr")).to_have_count(12, timeout=ALL_AT_ONCE_MS)
    assert_accessible(pages[LATECOMER])
    Event.objects.filter(pk=event.pk).update(deadline=timezone.now() + timedelta(hours=1))
    for page in pages.values():
        page.get_by_role("button", name="Ready").click(timeout=ALL_AT_ONCE_MS)
    assert [len(table) for table in night.at_their_tables(2)] == [4, 3, 3, 3]

    leaver = pages.pop(LEAVER)
    leaver.get_by_role("button", name="Menu").click()
    leaver.locator('[data-open="leaving"]').click()
    leaver.locator("#leaving").get_by_role("button", name="Leave", exact=True).click()
    leaver.locator("#next-event").click()
    leaver.get_by_role("button", name="Withdraw").click()
    expect(leaver.get_by_role("button", name="Enter")).to_be_visible()
    leaver.close()
    server.restart()
    night.play_the_tables(2)

    # This time nobody presses anything: the minute runs out.
    in_the_break = Event.objects.filter(pk=event.pk, state="break")
    wait_until(
        lambda: in_the_break.update(deadline=timezone.now()) or event.tables.filter(game=3).exists(),
        60,
        "the break",
    )
    assert [len(table) for table in night.at_their_tables(3)] == [4, 4, 4]
    night.play_the_tables(3)

    for page in pages.values():
        expect(page.locator("#podium")).to_be_visible(timeout=ALL_AT_ONCE_MS)
    lines = {entrant.player.name: entrant for entrant in event.entrants.all()}
    assert {name: line.played for name, line in lines.items() if line.played != 3} == {
        NO_SHOW: 0,
        LATECOMER: 2,
        LEAVER: 2,
    }
    assert event.tables.count() == 10
    assert lines[LEAVER].seats.get(table__game=2).points == 0
    assert sum(line.points for line in lines.values()) == 6 * (12 + 13 + 12)
    winner = max(lines.values(), key=lambda line: line.totals.merit(True))
    page = pages[LATECOMER]
    expect(page.locator("#podium .step-1")).to_contain_text(winner.player.name)
    assert_accessible(page)
    page.get_by_role("link", name="The season’s table").click()
    expect(page.locator(".season-table tbody tr:not(.nights)")).to_have_count(13)
    first = page.locator(".season-table tbody tr").first
    expect(first.locator("td").last).to_have_text(str(round(10 * winner.points / 3)))
    assert_accessible(page)
    assert "Traceback" not in server.log


@pytest.mark.long
def test_a_night_that_is_cut_off_for_two_hours_in_a_game_and_again_in_its_break(start_server, new_page, club):
    server, players = start_server(env={"DURBAN_PACE": "1"}), [member.player for member in club.members.all()]
    night = Night(new_page)
    event = night.event = make_event(club, *players, timer=600)
    states.start_now(event, club.founder)
    wait_until(lambda: event.tables.exclude(match=None).exists(), 60, "the deal")

    def cut_the_power():
        for page in night.pages.values():
            page.close()
        server.kill()
        shift(TIMES, hours=2)
        server.start()

    def come_back(player):
        page = night.pages[player.name] = new_page(player=player, reduced_motion="reduce")
        page.goto(event.get_absolute_url())
        return page

    cut_the_power()
    for player in players:
        come_back(player)
    night.at_their_tables(1)
    night.play_the_tables(1)
    cut_the_power()
    for player in players[:2]:
        expect(page := come_back(player).locator("#event-status")).to_contain_text("The site was down")
    assert_accessible(page.page)
    assert event.tables.count() == 1
    come_back(players[2])
    assert [len(table) for table in night.at_their_tables(2)] == [3]
    assert "Traceback" not in server.log


def test_an_invitation_can_be_taken_without_entering(new_page, club):
    event, page = make_event(club), new_page()
    page.goto(f"/invite/{club.invitation}/")
    assert_accessible(page)
    page.get_by_label("Your name").fill("Thabo")
    page.get_by_role("button", name="Just join the club").click()
    expect(page.get_by_role("button", name="Enter", exact=True)).to_be_visible()
    assert (club.members.count(), event.entrants.count()) == (4, 0)
    page.goto(f"/events/{event.pk}/tv/")
    expect(page.get_by_role("timer")).to_contain_text(":")
    assert_accessible(page)
