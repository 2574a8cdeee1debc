import pytest
from playwright.sync_api import expect

from games.engine import parse_move
from games.league.events import states
from games.learn.frames import frames_of
from games.learn.lessons import BASICS
from games.models import Match
from tests.factories import make_guest, make_room
from tests.support.browser import assert_accessible
from tests.support.league import make_club, make_event, sweep, tables_in_play
from tests.support.results import member
from tests.support.table import card, expect_live, expect_version, play_by_script


def by_keys(page, move):
    if move.action == "draw":
        return page.keyboard.press("d")
    if move.call:
        page.keyboard.press("c")
    targets = [f'#hand [data-card="{move.cards[0]}"]'] + [f'[data-suit="{move.suit}"]'] * bool(move.suit)
    for target in targets:
        for _ in range(10):
            if page.locator(f"{target}:focus").count():
                break
            page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")


def take_lesson(page, frames):
    """Makes each right move, and goes on from each step."""
    for frame in frames:
        if frame.task:
            expect_version(page, frame.number)
            by_keys(page, parse_move(frame.task.answer))
        elif frame.awaits is None:
            expect(page.get_by_role("button", name="Next")).to_be_focused()
            page.keyboard.press("Enter")


@pytest.mark.long
def test_a_beginner_goes_from_an_invitation_through_the_lesson_to_a_real_match(new_page, ann):
    room = make_room(ann, timer=15)
    host, page = new_page(player=ann, reduced_motion="reduce"), new_page(reduced_motion="reduce")
    host.goto(room.get_absolute_url())
    page.goto(room.get_absolute_url())
    page.get_by_label("Your name").fill("Zoe")
    page.get_by_role("button", name="Join and learn first").click()
    expect(page.locator("#room-news")).to_have_text("Your seat is kept")
    expect(host.locator("#status")).to_contain_text("Zoe is in a lesson")
    assert_accessible(page)

    *frames, last = frames_of(BASICS).values()
    take_lesson(page, frames[:2])
    card(page, "5S").click()
    expect(page.locator("#toast")).to_have_text("The 5 of spades doesn't match. Play hearts or a 4.")

    page.context.set_offline(True)
    card(page, "9H").click()
    expect(page.locator("#toast")).to_contain_text("Nothing is lost")
    page.context.set_offline(False)
    page.reload()

    host.get_by_role("button", name="Start the match").click()
    expect(page.get_by_role("link", name="Your table is ready")).to_have_attribute("href", f"/t/{room.code}/")
    take_lesson(page, frames[2:])
    expect_version(page, last.number)
    expect(page.locator("#result")).to_contain_text("a turn lasts 15 seconds")
    assert_accessible(page)
    assert not Match.objects.exists()

    page.get_by_role("button", name="Back to the table").click()
    for player in (page, host):
        expect(player.locator("#status")).to_have_attribute("data-phase", "playing")
        expect_live(player)
    play_by_script(page, host)
    assert not Match.objects.get().entries.filter(kind="timeout").exists()


def test_an_entrant_in_a_lesson_is_taken_to_their_table_once(new_page, ann, ben):
    event = make_event(make_club(ben), ann, ben)
    page = new_page(player=ann, reduced_motion="reduce")
    page.goto("/learn/basics/")
    card(page, "9H").click()
    expect(page.get_by_role("button", name="Next")).to_be_visible()
    states.start_now(event, ben)
    (table,) = tables_in_play(sweep(event))
    page.wait_for_url(f"**{table.match.room.get_absolute_url()}")
    expect_live(page)

    page.goto("/learn/basics/")
    expect(page.get_by_role("link", name="Go to table 1")).to_be_visible()
    expect(page.locator("#goal-words")).to_contain_text("You win!")


@pytest.mark.long
def test_a_ban_or_a_deletion_reaches_a_lesson_and_the_players_own_page(new_page, ann, ben):
    def opened(player, path):
        page = new_page(player=player)
        with page.expect_websocket() as socket:
            page.goto(path)
        socket.value.wait_for_event("framereceived")
        return page

    lesson = opened(ann, f"/learn/basics/?back={make_room(ben, ann).get_absolute_url()}")
    own_page = opened(make_guest(), "/you/")
    staff = new_page(player=member("Boss", is_staff=True, is_superuser=True))
    staff.goto("/admin/accounts/player/?q=ann")
    staff.locator(".action-select").check()
    staff.select_option("[name=action]", "ban")
    staff.get_by_role("button", name="Go", exact=True).click()
    staff.get_by_role("button", name="Yes, I’m sure").click()
    expect(lesson.locator("#alerts li")).to_have_text("The site’s staff have banned this account.")
    expect(lesson.locator("#room-news")).to_have_text("You have no seat yet")
    other_tab = own_page.context.new_page()
    other_tab.goto("/accounts/delete/")
    other_tab.get_by_role("button", name="Delete my account").click()
    expect(own_page.get_by_role("heading", level=1)).to_have_text("Your page")
