"""Waiting rooms and rematches, with each person in a browser of their own."""

import pytest
from playwright.sync_api import expect

from games import live, rooms
from games.models import Room
from games.rooms.dealing.readiness import is_there
from tests.factories import make_finished_match, make_guest, make_match, make_player, make_room
from tests.support.browser import DESKTOP, assert_accessible
from tests.support.processes import wait_until
from tests.support.rooms import fresh, seat_of, unseen
from tests.support.table import expect_live


def enter(new_page, room, player=None, **options):
    page = new_page(player=player, **options)
    page.goto(room.get_absolute_url())
    expect_live(page)
    return page


def tap(page, name):
    page.get_by_role("button", name=name).click()


def expect_phase(phase, *pages):
    for page in pages:
        expect(page.locator("#status")).to_have_attribute("data-phase", phase)


def test_friends_meet_by_a_pasted_link_agree_on_a_change_and_play(new_page):
    host, friend = new_page(permissions=["clipboard-read", "clipboard-write"]), new_page()
    host.goto("/")
    host.get_by_role("link", name="Play with friends").click()
    host.get_by_label("Your name").fill("Thandi")
    tap(host, "Create the room")
    host.wait_for_url("/t/*/")  # and for its scripts to load
    tap(host, "Copy")
    expect(host.get_by_role("button", name="Copied")).to_be_visible()

    friend.goto("/")
    friend.get_by_label("room code or link").fill(host.evaluate("navigator.clipboard.readText()"))
    tap(friend, "Join")
    friend.get_by_label("Your name").fill("Sipho")
    tap(friend, "Join the table")
    expect(host.locator("#seat-list")).to_contain_text("Sipho")
    tap(host, "Add a bot")
    host.get_by_label("Level of").select_option("hard")
    expect(friend.locator("#seat-list")).to_contain_text("Mamba")

    host.get_by_role("link", name="Change settings").click()
    host.get_by_label("Off").check()
    tap(host, "Save")
    tap(host, "Start")
    expect(host.locator("#next-step").get_by_role("alert")).to_have_text("Waiting for Sipho to confirm.")
    expect(friend.locator("#next-step")).to_contain_text("Turn timer: Off")
    friend.evaluate("window.neverReloaded = true")
    tap(friend, "I’m ready")
    tap(host, "Start")
    expect_phase("playing", host, friend)
    assert friend.evaluate("window.neverReloaded")


def test_a_name_being_typed_and_the_unfolded_rules_survive_others_arriving(new_page, ann):
    room = make_room(ann, size=6)
    owner, visitor = enter(new_page, room, ann), enter(new_page, room)
    visitor.get_by_text("The rules at this table").click()
    name = visitor.get_by_label("Your name")
    name.press_sequentially("Nom")
    tap(owner, "Add a bot")
    expect(visitor.locator("#seat-list")).to_contain_text("4 free seats")
    visitor.keyboard.type("sa")
    name.blur()
    tap(owner, "Add a bot")
    expect(visitor.locator("#seat-list")).to_contain_text("3 free seats")
    expect(name).to_have_value("Nomsa")
    expect(visitor.get_by_text("Match the top card")).to_be_visible()


def test_a_removed_player_is_told_at_once_and_cannot_rejoin(new_page, ann, ben):
    room = make_room(ann, ben)
    owner, other = enter(new_page, room, ann), enter(new_page, room, ben)
    owner.on("dialog", lambda dialog: dialog.accept())
    tap(owner, "Remove Ben")
    expect(other.locator("#status")).to_contain_text("You were removed")
    expect(other.get_by_role("button", name="Join")).to_have_count(0)


@pytest.mark.long
def test_when_the_owner_closes_their_tab_someone_else_can_start(new_page, ann, ben):
    room = make_room(ann, ben)
    other = enter(new_page, room, ben)
    unseen(room, ann, seconds=121)
    expect(other.get_by_role("button", name="Start")).to_be_visible()

    creator = enter(new_page, room, ann)
    expect(creator.get_by_role("button", name="Start")).to_be_visible()
    expect(other.get_by_role("button", name="Start")).to_have_count(0)

    tap(creator, "Add a bot")
    tap(creator, "Leave the room")
    tap(other, "Start")
    expect_phase("playing", other)


def test_when_the_owner_closes_their_tab_in_play_the_match_still_finishes(new_page, ann, ben):
    # A timer shorter than any on offer, so that the bots soon stand in.
    room = make_room(ann, ben, timer=1)
    owner, other = enter(new_page, room, ann), enter(new_page, room, ben)
    tap(owner, "Start")
    expect_phase("playing", other)
    owner.close()
    expect(other.get_by_role("button", name="Rematch")).to_be_visible()
    assert fresh(room).match.round_scores.filter(went_out=True).exists()


def test_a_rematch_waits_for_both_and_keeps_the_tally(new_page, ann, ben):
    room = make_finished_match(ann, ben).room
    first, second = (enter(new_page, room, player, viewport=(667, 375)) for player in (ann, ben))
    tap(first, "Rematch")
    expect(second.locator("#after")).to_contain_text("Ann wants a rematch")
    expect_phase("over", first, second)
    for button in second.locator("#after").get_by_role("button").all():
        expect(button).to_be_in_viewport(ratio=1)
    assert_accessible(second)
    tap(second, "Rematch")
    expect_phase("playing", first, second)

    live.play_out(fresh(room).match)
    wins = room.matches.filter(participants__player=ann, participants__place=1).count()
    expect(first.locator("#after")).to_contain_text(f"Ann: {wins}")
    tap(first, "Rematch")
    tap(second, "Leave")
    expect_phase("waiting", first)
    assert Room.objects.count() == 1


def test_leaving_the_result_takes_back_a_request_for_a_rematch(new_page, ann, ben):
    room = make_finished_match(ann, ben).room
    first, second = (enter(new_page, room, player, viewport=(667, 375)) for player in (ann, ben))
    tap(first, "Rematch")
    expect(first.get_by_role("button", name="Waiting…")).to_be_visible()
    expect(second.locator("#after")).to_contain_text("Ann wants a rematch")
    first.get_by_role("link", name="Replay and match record").click()
    expect(second.locator("#after")).not_to_contain_text("Ann wants a rematch")
    tap(second, "Rematch")
    expect(second.locator("#after")).to_contain_text("Waiting for Ann")
    # The table's tools stay within reach beside the result.
    tap(second, "Score sheet")
    expect(second.locator("#sheet")).to_be_visible()


def test_a_latecomer_picks_a_name_for_the_next_match_or_is_told_why_not(new_page, ann, ben):
    room = make_finished_match(ann, ben, size=3).room
    late, later = enter(new_page, room, None, viewport=(667, 375)), enter(new_page, room, None)
    late.get_by_label("Your name").fill("Zodwa")
    tap(late, "Join the next match")
    expect(later.locator("#after")).to_contain_text("Every seat is taken")
    assert room.seats.last().name == "Zodwa"


def test_a_guest_takes_their_seat_from_a_chat_apps_browser_to_another(new_page):
    guest = make_guest("Zodwa")
    in_chat, own = enter(new_page, make_room(make_player(), guest), guest), new_page()
    in_chat.get_by_role("link", name="Switch browser").click()
    own.goto(in_chat.get_by_role("textbox").input_value())
    own.locator("main").get_by_role("button").click()
    expect(own.locator("#seat-list .is-mine")).to_contain_text("Zodwa")


def test_closing_a_live_room_in_the_admin_reaches_its_players(new_page, ann, ben):
    room = make_match(ann, ben).room
    player, spectator = enter(new_page, room, ann), enter(new_page, room)
    expect_phase("playing", player, spectator)
    staff = new_page(DESKTOP, make_player(is_staff=True, is_superuser=True))
    staff.goto("/admin/games/room/")
    staff.get_by_role("link", name=room.code).click()
    tap(staff, "Close the room")
    tap(staff, "Yes, I’m sure")
    for page in (player, spectator):
        expect(page.get_by_role("heading", name="This room has closed")).to_be_visible()
    assert fresh(room).match.aborted


def look_away(page, away):
    page.evaluate(
        """(away) => {
          Object.defineProperty(document, "hidden", { value: away, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        away,
    )


def test_a_friend_who_is_in_a_chat_app_is_waited_for_and_dealt_in_on_returning(new_page, ann, ben):
    room = make_room(ann, ben, bots=1, timer=60)
    owner, friend = enter(new_page, room, ann), enter(new_page, room, ben)
    wait_until(lambda: seat_of(room, ben).looked_at)
    look_away(friend, True)
    wait_until(lambda: not is_there(seat_of(room, ben)))
    tap(owner, "Start the match")
    expect(owner.locator("#status")).to_contain_text("Waiting for Ben to come back")
    look_away(friend, False)
    expect_phase("playing", owner, friend)


def test_a_panel_from_the_socket_keeps_the_invitation_and_its_plain_forms_work(new_page):
    guest = make_guest("Zola")
    room = make_room(guest)
    page = enter(new_page, room, guest)
    rooms.join(room, make_guest("Sipho"))
    expect(page.locator("#seat-list")).to_contain_text("Sipho")
    expect(page.locator("#leave [name=csrfmiddlewaretoken]")).to_have_count(0)
    expect(page.get_by_label("Link to this room")).to_have_value(page.url)
    expect(page.get_by_label("Your name")).to_have_value("Zola")
    tap(page, "Leave the room")
    wait_until(lambda: not room.seats.filter(player=guest).exists())
