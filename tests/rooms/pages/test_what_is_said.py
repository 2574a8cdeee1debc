"""What a room's page says is what happens."""

import pytest

from games import live, rooms
from games.rooms import Setup, housekeeping
from games.standings import rated_players, void_match
from tests.factories import make_finished_match, make_match, make_player, make_room
from tests.support.rooms import fresh, names, seen, unseen

BOTH_WAYS = pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}], ids=["plain", "htmx"])


def test_an_heir_who_was_busy_with_the_settings_form_still_saves(browser, ann, ben):
    room = make_room(ann, ben, make_player("Cat"))
    rooms.leave(room, ann)
    unseen(room, ben, minutes=3)
    housekeeping.transfer_ownership()
    assert fresh(room).owner.name == "Cat"
    assert browser(ben).post(f"/t/{room.code}/settings/", {"timer": "60"}).status_code == 302
    assert (fresh(room).timer, fresh(room).owner) == (60, ben)


def test_an_open_settings_form_keeps_its_owner_present(browser, ann, ben):
    room = make_room(ann, ben)
    unseen(room, ann, minutes=3)
    browser(ann).post(f"/t/{room.code}/here/")
    housekeeping.transfer_ownership()
    assert fresh(room).owner == ann


@BOTH_WAYS
def test_starting_too_soon_is_explained_in_the_waiting_room(browser, ann, headers):
    room = make_room(ann)
    page = browser(ann).post(f"/t/{room.code}/start/", seen(room), headers=headers).text
    assert 'role="alert">Invite a friend or add a bot to start.' in page
    assert "Add a bot" in page


@BOTH_WAYS
def test_a_latecomers_bad_name_is_explained_and_kept(browser, ann, headers):
    room = make_finished_match(ann, bots=1).room
    page = browser().post(f"/t/{room.code}/join/", {"nickname": "Zo<e>"}, headers=headers).text
    assert "A name can have letters" in page
    assert 'value="Zo&lt;e&gt;"' in page
    assert "Join the next match" in page


def test_a_returning_creator_sees_what_was_changed(browser, ann, ben):
    room = make_room(ann, ben)
    unseen(room, ann, minutes=3)
    housekeeping.transfer_ownership()
    rooms.change_settings(room, ben, Setup(timer=60))
    unseen(room, ann, minutes=0)
    housekeeping.transfer_ownership()
    page = browser(ann).get(room.get_absolute_url()).text
    assert "Start the match" in page
    assert "Turn timer: 60 s" in page


def test_those_who_stay_are_told_who_left_until_they_come_back(browser, ann, ben):
    room = make_room(ann, ben)
    rooms.leave(room, ben)
    assert "<bdi>Ben</bdi> left the room." in browser(ann).get(room.get_absolute_url()).text
    rooms.join(room, ben)
    assert "left the room" not in browser(ann).get(room.get_absolute_url()).text


def test_a_void_match_leaves_the_open_result_and_the_tally(browser, ann, ben):
    match = make_finished_match(ann, ben)
    void_match(match)
    assert "Voided by staff" in browser(ann).get(match.room.get_absolute_url()).text
    assert [row.wins for row in browser(ann).get(f"/t/{match.room.code}/after/").context["tally"]()] == [0, 0]


def test_aborted_matches_do_not_use_up_a_pairs_rated_ones(ann, ben):
    for _ in range(3):
        live.abort(make_match(ann, ben, public=True))
    assert rated_players(make_room(ann, ben, public=True)) == {ann.pk, ben.pk}


def test_a_latecomer_takes_a_bots_seat_between_matches(browser, ann, ben):
    room = make_finished_match(ann, bots=3).room
    before = names(room)
    browser(ben).post(f"/t/{room.code}/join/", seen(room))
    assert names(room) == [*before[:-1], "Ben"]
    rooms.rematch(room, ann)
    assert room.match.participants.filter(player=ben).exists()
