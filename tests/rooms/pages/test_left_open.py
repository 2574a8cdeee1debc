"""Pages that were left open while the room changed, and what people learn when they come back."""

from dataclasses import replace

import pytest
from django.utils import timezone

from games import live, rooms
from games.engine import CLASSIC, DURBAN
from games.friends import friendships, invitations
from games.friends.handles import page_of
from games.friends.models import Invitation
from games.live.play import log
from games.live.play.change import Change
from games.models import Bulletin, Entry, Match, Note, Room, Seat
from games.models.outage import Outage
from games.models.time_control import DAY
from games.players.guests import merge_guest
from games.rooms import Setup
from games.rooms.housekeeping import close_stale_rooms
from games.rooms.turns import own_matches
from tests.factories import make_finished_match, make_guest, make_match, make_player, make_room
from tests.support.league import shift
from tests.support.rooms import ago, form_on, fresh, names, seat_of, seen, unseen
from tests.support.sockets import alerts_of


@pytest.fixture
def friends(ann, ben):
    friendships.ask(ann, ben)
    friendships.accept(ben, ann)
    Note.objects.all().delete()


def told(player):
    return " ".join(alert.html for alert in alerts_of(player))


def test_the_settings_form_changes_only_what_its_owner_changed(browser, ann):
    room, owner = make_room(ann, public=True), browser(ann)
    path, hidden = form_on(owner.get(f"/t/{room.code}/settings/"), "setup")
    rooms.change_settings(room, None, Setup(replace(DURBAN, jokers=False), public=False))
    owner.post(path, {**hidden, "public": "true", "jokers": "true", "timer": "60", "hand_size": "6"})
    assert Setup.of(fresh(room)) == Setup(replace(DURBAN, jokers=False, hand_size=6), timer=60, public=False)


def test_a_change_that_clashes_with_staffs_is_explained(browser, ann):
    room, owner = make_room(ann, timer=15), browser(ann)
    path, hidden = form_on(owner.get(f"/t/{room.code}/settings/"), "setup")
    rooms.change_settings(room, None, Setup(timer=None))
    assert "clashes with a change" in owner.post(path, {**hidden, "timer": "15", "public": "true"}).text
    assert not fresh(room).public


def test_start_does_not_deal_settings_that_its_owner_has_not_seen(browser, ann):
    room, owner = make_room(ann, bots=1), browser(ann)
    start = form_on(owner.get(room.get_absolute_url()), "start")
    rooms.change_settings(room, None, Setup(timer=7))
    assert "settings have just changed" in owner.post(*start).text
    assert fresh(room).phase == "waiting"


def test_start_names_whom_it_waits_for_and_offers_to_go_without(browser, ann, ben):
    room, owner = make_room(ann, ben, bots=1, timer=15), browser(ann)
    start = form_on(owner.get(room.get_absolute_url()), "start")
    unseen(room, ben, minutes=3)
    page = owner.post(*start, follow=True)
    assert "Waiting for Ben to come back" in page.text
    owner.post(*form_on(page, "start-without"))
    assert (fresh(room).phase, "Ben" in names(room)) == ("playing", False)


def test_leaving_the_waiting_room_does_not_forfeit_a_match_dealt_since(browser, ann, ben):
    room, leaver = make_room(ann, ben), browser(ben)
    leave = form_on(leaver.get(room.get_absolute_url()), "leave")
    rooms.start(room, ann)
    assert leaver.post(*leave).status_code == 409
    assert names(room) == ["Ann", "Ben"]


def test_joining_from_a_form_that_showed_no_settings_agrees_to_none(browser, ann, ben):
    room = make_room(ann, size=2, timer=DAY)
    browser(ben).post(f"/t/{room.code}/join/")
    assert (seat_of(room, ben).ready, fresh(room).phase) == (False, "waiting")


def test_a_results_buttons_are_the_same_before_and_after_the_other_asks(browser, ann, ben):
    room = make_finished_match(ann, ben).room
    before = browser(ann).get(f"/t/{room.code}/after/").text
    rooms.rematch(room, ben)
    for page in (before, browser(ann).get(f"/t/{room.code}/after/").text):
        assert page.index('id="rematch"') < page.index('id="reopen"') < page.index('id="leave"')


def test_someone_removed_is_not_said_to_have_left(browser, ann, ben):
    room = make_room(ann, ben)
    rooms.remove(room, ann, seat_of(room, ben).pk)
    assert "Ben</bdi> was removed." in browser(ann).get(room.get_absolute_url()).text
    assert "You were removed" in told(ben)


def test_a_live_challenge_waits_for_a_sender_who_left_its_page_moments_ago(browser, ann, ben, friends):
    room = invitations.challenge(ann, ben, 15)
    unseen(room, ann, seconds=15)
    page = browser(ben).post(f"/friends/invitations/{room.code}/accept/", seen(room), follow=True)
    assert "Waiting for <bdi>Ann</bdi> to start" in page.text


def test_a_changed_challenge_is_shown_afresh_and_the_old_alert_deals_nothing(browser, ann, ben, friends):
    room = invitations.challenge(ann, ben, 15)
    old = seen(room)
    Bulletin.objects.all().delete()
    rooms.change_settings(room, ann, Setup(CLASSIC, 2, 3 * DAY, public=True))
    assert any(ben.pk in bulletin.player_ids for bulletin in Bulletin.objects.all())
    assert all(words in told(ben) for words in ("Classic", "3 days a turn", "public", seen(room)["seen"]))
    page = browser(ben).post(f"/friends/invitations/{room.code}/accept/", old, follow=True)
    assert fresh(room).phase == "waiting"
    browser(ben).post(*form_on(page, "confirm"))
    assert fresh(room).phase == "playing"


def test_the_sender_of_a_slow_challenge_learns_later_what_became_of_it(ann, ben, friends):
    room = invitations.challenge(ann, ben, DAY)
    unseen(room, ann, hours=1)
    invitations.decline(ben, room)
    Bulletin.objects.all().delete()
    assert "declined your slow challenge" in told(ann)
    invitations.challenge(ann, ben, DAY)
    Invitation.objects.update(expires_at=ago(seconds=1))
    invitations.drop_lapsed()
    assert "Ben did not answer" in told(ann)


def test_the_games_list_says_who_each_game_is_with_and_what_happened(browser, ann, ben, friends):
    invitations.challenge(ann, ben, DAY)
    cat = make_player("Cat")
    rooms.leave(make_match(ann, cat, timer=DAY).room, cat)
    page = browser(ann).get("/").text
    for words in ("Waiting for Ben to accept", "With <bdi>Cat</bdi>", "<bdi>Cat</bdi> left the game"):
        assert words in page
    assert "Cat left your slow game" in told(ann)


def test_someone_who_was_away_learns_that_their_request_was_accepted(ann, ben):
    friendships.ask(ann, ben)
    friendships.accept(ben, ann)
    assert "You and Ben are friends" in told(ann)


def test_a_guests_friend_link_leads_to_the_account_that_they_became(browser, ann):
    guest = make_guest("Zodwa")
    link = page_of(guest)
    merge_guest(guest, ann)
    assert browser().get(link).context["other"] == ann


def test_players_learn_that_staff_stopped_their_slow_game(ann, ben):
    rooms.close(make_match(ann, ben, timer=DAY).room)
    assert "Staff stopped your slow game" in told(ben)


def test_the_games_list_has_the_time_that_the_table_gives_back_after_an_outage(ann, ben):
    match = make_match(ann, ben, timer=DAY)
    entry = match.entries.get()
    Entry.objects.update(at=entry.at - 20 * 3600, due=entry.due - 20 * 3600)
    outage = Outage.objects.create(began=ago(hours=11), ended=ago(hours=1))
    listed = own_matches(ann)[0].due

    terms = log.terms_of(match, list(match.participants.all()))
    change = Change(log.catch_up(terms, None).position, timezone.now().timestamp())
    change.keep_time(0, [(outage.began.timestamp(), outage.ended.timestamp())])
    assert listed.timestamp() == pytest.approx(change.position.due, abs=1)
    assert (listed - timezone.now()).total_seconds() == pytest.approx(14 * 3600, abs=60)


@pytest.mark.parametrize("action", ["abort_matches", "close_rooms", "remove_players"])
def test_what_staff_were_asked_about_one_match_does_not_land_on_the_next(admin_client, ann, action):
    room = make_match(ann, bots=1).room
    chosen = {"action": action, "_selected_action": room.pk}
    asked = admin_client.post("/admin/games/room/", chosen)
    answer = {"confirmed": "y", "listed": asked.context.get("listed", "")}
    if action == "remove_players":
        assert f'name="shown-{room.pk}" value="{room.showing}"' in asked.text
        answer = {"apply": "y", "seats": seat_of(room, ann).pk, f"shown-{room.pk}": room.showing}
    live.play_out(room.match)
    rooms.rematch(room, ann)
    assert "othing was done" in admin_client.post("/admin/games/room/", chosen | answer, follow=True).text
    assert (fresh(room).phase, seat_of(room, ann).player) == ("playing", ann)


def test_an_unanswered_slow_challenge_is_told_though_its_room_closes_first(friends, ann, ben):
    room = invitations.challenge(ann, ben, DAY)
    shift({Room: ["created_at"], Seat: ["seen_at"], Invitation: ["expires_at"]}, days=7, minutes=1)
    close_stale_rooms()
    invitations.drop_lapsed()
    assert fresh(room).closed_at
    assert "Ben did not answer your slow challenge" in told(ann)


@pytest.mark.parametrize("moves_on", ["changes table", "goes stale"])
def test_a_slow_games_result_waits_to_be_read_though_its_room_moves_on(ann, ben, moves_on):
    match = make_finished_match(ann, ben, timer=DAY)
    shift({Room: ["created_at"], Seat: ["seen_at"], Match: ["ended_at"]}, days=9)
    unseen(match.room, ann, days=8)
    if moves_on == "changes table":
        rooms.reopen(fresh(match.room), ann)
    else:
        close_stale_rooms()
    assert list(Note.objects.values_list("player", "path")) == [(ben.pk, match.get_absolute_url())]
