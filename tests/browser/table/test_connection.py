"""Timers, dropped links and restarts."""

import time

import pytest
from django.db.models import F
from playwright.sync_api import expect

from games.live import api
from games.live.play.change import Change
from tests.factories import make_match, make_player
from tests.support.link import Link
from tests.support.table import (
    card,
    expect_live,
    expect_version,
    hand_of,
    holding,
    make_moves,
    position_of,
    sit,
)


def expect_lost(page):
    expect(page.locator("#offline")).to_contain_text("Connection lost")


def time_out(match):
    """As the server does at the deadline."""
    api._submit(match, Change._time_out)


def test_a_timeout_closes_the_suit_chooser_and_play_goes_on(new_page, ann, ben):
    match = make_match(ann, ben, timer=60, seed=holding("8C"))
    page = sit(new_page, match, ann)
    card(page, "8C").click()
    expect(page.locator("#chooser")).to_be_visible()
    time_out(match)
    expect(page.locator("#log")).to_contain_text("You ran out of time")
    expect(page.locator("#toast")).to_have_text("Your time ran out, so a move was made for you.")
    expect(page.locator("#chooser")).to_be_hidden()
    expect_version(page, 1)


def test_the_server_times_a_player_out_twice_then_a_bot_holds_the_seat_until_they_tap(new_page, ann, ben):
    # The others' timeouts keep the table slow: once bots held every seat, the match would be over at once.
    match = make_match(ann, ben, *(make_player() for _ in range(4)), timer=1, end_at=20, seed="1" * 64)
    page = sit(new_page, match, ann)
    page.get_by_role("button", name="I’m back").click(timeout=60_000)
    expect(page.locator("#announcer")).to_contain_text("You came back")
    assert match.entries.filter(kind="timeout", seat=0).count() >= 2


@pytest.mark.parametrize("told", [True, False], ids=["the phone knows", "the link just goes dead"])
def test_a_lost_link_shows_blocks_taps_and_mends_without_a_reload(server, new_page, ann, ben, told):
    match = make_match(ann, ben, timer=60, seed=holding("JK"))
    with Link(server) as link:
        page = sit(new_page, match, ben, base_url=link.url)
        page.evaluate("window.sameDocument = true")
        link.dead = True
        page.context.set_offline(told)
        expect_lost(page)
        expect(page.locator("#controls")).to_have_css("pointer-events", "none")
        make_moves(match, "play JK")
        link.dead = False
        page.context.set_offline(False)
        expect_live(page)
        expect(page.locator("#penalty")).to_have_text("+5")
        shown, now = page.get_attribute("#status", "data-seconds"), time.time()
        assert int(shown) == pytest.approx(position_of(match).deadline - now, abs=3)
        assert page.evaluate("window.sameDocument")


@pytest.mark.long
def test_a_restart_during_a_penalty_keeps_the_position_and_gives_a_full_timer(
    start_server, new_page, ann, ben
):
    server = start_server()
    match = make_match(ann, ben, timer=60, seed=holding("JK"))
    make_moves(match, "play JK")
    page = sit(new_page, match, ben)
    hand = hand_of(page)
    server.kill()
    expect_lost(page)
    # Taps made now must not be replayed later.
    page.evaluate("document.querySelector('#draw').click()")
    server.start()
    expect(page.locator("#log")).to_contain_text("more time")
    expect(page.locator("#penalty")).to_have_text("+5")
    assert hand_of(page) == hand
    expect_version(page, 1)
    page.click('[data-action="draw"]')
    expect(page.locator("#hand button")).to_have_count(13)


def test_a_second_tab_follows_the_first(new_page, ann, ben):
    match = make_match(ann, ben, seed=holding("5H"))
    first = sit(new_page, match, ann)
    second = first.context.new_page()
    second.goto(first.url)
    expect_live(second)
    card(second, "5H").click()
    expect_version(first, 1)
    assert hand_of(first) == hand_of(second)
    assert "5H" not in hand_of(first)


def test_at_an_untimed_table_the_others_are_offered_a_bot_for_an_absent_player(new_page, ann, ben):
    match = make_match(ann, ben)
    match.entries.update(at=F("at") - 40)
    page = sit(new_page, match, ben)
    expect(page.locator("#absent")).to_be_hidden()
    match.room.seats.filter(player=ann).update(seen_at="2020-01-01T00:00Z")
    expect(page.locator("#absent")).to_be_visible()
    offer, status = (page.locator(part).bounding_box() for part in ("#absent", "#status"))
    assert status["y"] + status["height"] <= offer["y"]
    page.get_by_role("button", name="Let a bot play for them").click()
    expect(page.locator("#seat-0 .mark")).to_have_text("away")


def test_a_player_takes_their_seat_back_between_rounds(start_server, new_page, ann, ben, settings):
    match = make_match(ann, ben, end_by="rounds", end_at=3)

    def away_until_the_round_ends(change):
        change.hand_to_bot(0)
        while not change.position.ended_round:
            change.step("player")

    settings.PACE = 100
    api._submit(match, away_until_the_round_ends)
    start_server(env={"DURBAN_PACE": "100"})
    page = sit(new_page, match, ann)
    page.get_by_role("button", name="I’m back").click()
    expect(page.locator("#continue")).to_be_visible()
    assert position_of(match).stand_ins == set()


def test_the_page_waits_longer_for_an_answer_on_a_link_that_has_proved_slow(new_page, ann, ben):
    page, links = new_page(player=ann), []

    def hold_pongs(link):
        links.append(link)
        link.connect_to_server().on_message(lambda frame: frame == "pong" or link.send(frame))

    def state_after_waking_and(milliseconds):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        page.clock.run_for(milliseconds)
        return page.locator("html").get_attribute("data-connection")

    page.clock.install(time=0)
    page.route_web_socket("**/socket/*/", hold_pongs)
    page.goto(make_match(ann, ben).room.get_absolute_url())
    expect_live(page)
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 1)
    assert state_after_waking_and(2200) == "live"
    links[-1].send("pong")
    assert state_after_waking_and(6000) == "live"
