"""Choosing and drawing sides, and keeping them from one match to the next."""

from dataclasses import replace

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games import live, rooms
from games.friends.friendships import block
from games.models.room import Side
from games.models.time_control import DAY
from games.players.bans import ban
from games.players.guests import merge_guest
from games.refusals import Refused
from games.rooms import Setup
from games.rooms.dealing.awaiting import deal_or_lapse
from games.rooms.learning import begin_lesson, end_lesson
from games.rooms.tally import tally
from tests.factories import make_guest, make_player, make_room
from tests.support.rooms import everything, form_on, fresh, looking, pairs_of, seat_of, seen, unseen

AGAINST_BOTS = {"Ann Ben", "bot bot"}


@pytest.fixture
def cat():
    return make_player("Cat")


@pytest.fixture
def dan():
    return make_player("Dan")


def sided(one, two, sideless=(), **settings):
    room = make_room(*one, *two, *sideless, partners=True, **settings)
    for side, people in zip(Side, (one, two), strict=True):
        for person in people:
            rooms.choose_side(room, person, side)
    return room


def played(room):
    match = rooms.start(room, room.owner)
    live.play_out(match)
    return match


def page_of(client, room):
    return client.get(room.get_absolute_url())


def send(client, page, form_id):
    return client.post(*form_on(page, form_id))


def test_chosen_sides_are_dealt_and_the_rest_are_drawn_into_the_places_left(ann, ben, cat, dan):
    assert pairs_of(rooms.start(sided([ann, dan], [], [ben, cat]), ann)) == {"Ann Dan", "Ben Cat"}


def test_a_draw_can_give_any_partner_and_shows_before_the_start(ann, ben, cat, dan):
    room, partners = sided([ann, ben], [cat, dan]), set()
    for _ in range(50):
        rooms.redraw_sides(room, ann)
        mate = room.seats.exclude(player=ann).get(side=seat_of(room, ann).side)
        partners.add(mate.name)
    assert partners == {"Ben", "Cat", "Dan"}
    assert f"Ann {mate.name}" in pairs_of(rooms.start(room, ann))


def test_a_side_that_has_filled_is_refused_by_name_and_a_second_tap_does_nothing(browser, ann, ben, cat):
    room, client = sided([ann], [], [ben, cat]), browser(cat)
    stale = page_of(client, room)
    rooms.choose_side(room, ben, Side.ONE)
    rooms.choose_side(room, ben, Side.ONE)
    assertContains(
        send(client, stale, "join-side-1"), "Side 1 is full: Ann and Ben are on it.", status_code=409
    )
    assertNotContains(page_of(client, room), "Join side 1")
    assertContains(client.post(f"/t/{room.code}/side/?side=3"), "Choose side 1 or side 2.", status_code=409)
    assert seat_of(room, cat).side is None


def test_two_full_sides_swap_by_stepping_out(browser, ann, ben, cat, dan):
    room, client = sided([ann, ben], [cat, dan]), browser(ben)
    send(client, page_of(client, room), "leave-side-1")
    rooms.choose_side(room, cat, Side.ONE)
    assert pairs_of(rooms.start(room, ann)) == {"Ann Cat", "Ben Dan"}


def test_a_bot_crosses_over_for_a_person(ann, ben):
    room = sided([ann, ben], [], bots=2)
    rooms.choose_side(room, ben, Side.TWO)
    assert pairs_of(rooms.start(room, ann)) == {"Ann bot", "Ben bot"}


def test_a_visitor_joins_straight_onto_a_side_or_not_at_all(browser, ann, ben, cat):
    room = sided([ann], [], public=True)
    assertContains(page_of(browser(), room), f'formaction="/t/{room.code}/join/?side=1"')
    browser(ben).post(f"/t/{room.code}/join/?side=1", seen(room))
    refused = browser(cat).post(f"/t/{room.code}/join/?side=1", seen(room))
    assertContains(refused, "Side 1 is full", status_code=409)
    assert [(seat.name, seat.side) for seat in room.seats.all()] == [("Ann", 1), ("Ben", 1)]


@pytest.mark.parametrize("form_id", ["start", "draw-sides"])
def test_the_owner_acts_only_on_the_sides_that_they_saw(browser, ann, ben, form_id):
    room, client = sided([ann, ben], []), browser(ann)
    stale = page_of(client, room)
    rooms.choose_side(room, ben, Side.TWO)
    assertContains(send(client, stale, form_id), "The seats have just changed", status_code=409)
    assert send(client, page_of(client, room), form_id).status_code == 302


def test_sides_cannot_be_chosen_after_the_deal_or_once_partners_is_off(ann, ben):
    room = sided([ann], [ben])
    rooms.change_settings(room, ann, Setup(timer=None))
    assert not room.seats.exclude(side=None)
    with pytest.raises(Refused, match="no longer for partners"):
        rooms.choose_side(room, ben, Side.ONE)
    rooms.start(room := sided([ann], [ben]), ann)
    with pytest.raises(Refused, match="already started"):
        rooms.choose_side(room, ben, Side.ONE)


def test_a_short_start_says_that_bots_fill_the_table_but_one_person_is_not_enough(browser, ann, ben, cat):
    room, client = sided([], [], [ann]), browser(ann)
    with pytest.raises(Refused, match="Invite a friend or add a bot"):
        rooms.start(room, ann)
    rooms.join(room, ben)
    for page in (page_of(client, room), page_of(browser(ben), room)):
        assertContains(page, "the two of you against two bots")
        assert "drawn at the start" not in page.text
    assert pairs_of(rooms.start(room, ann)) == AGAINST_BOTS
    assertContains(page_of(client, sided([ann], [ben, cat])), "a bot fills the table")


def test_a_change_of_sides_calls_off_a_start_that_waits_for_someone(ann, ben, cat):
    room = sided([ann, ben], [cat], timer=15)
    unseen(room, cat, seconds=30)
    assert rooms.start(room, ann) is None
    assert room.seats.count() == 3
    rooms.choose_side(room, ben, Side.TWO)
    looking(room, ann, ben, cat)
    deal_or_lapse()
    assert fresh(room).phase == "waiting"


@pytest.mark.parametrize("settings", [{"timer": 60}, {"timer": DAY, "size": 3}, {"size": 6, "bots": 3}])
def test_two_taps_make_two_friends_partners_against_bots(browser, ann, ben, settings):
    room, owner, friend = make_room(ann, ben, preset="classic", **settings), browser(ann), browser(ben)
    assertNotContains(page_of(friend, room), "Team up")
    send(owner, page_of(owner, room), "team-up")
    deal_or_lapse()
    waiting, asked = page_of(owner, room), page_of(friend, room)
    assertContains(waiting, "Waiting for Ben to confirm. The match starts as soon as they do.")
    assertNotContains(waiting, "Start without")
    assertContains(asked, "asks you to be partners against two bots")
    send(friend, asked, "confirm")
    match = fresh(room).match
    assert (pairs_of(match), match.rules.preset) == (AGAINST_BOTS, "classic")


def test_nobody_teams_up_with_someone_whom_their_page_did_not_show(browser, ann, ben, cat):
    room, client = make_room(ann, ben), browser(ann)
    stale = page_of(client, room)
    rooms.leave(room, ben)
    rooms.join(room, cat)
    assertContains(send(client, stale, "team-up"), "The seats have just changed", status_code=409)
    rooms.join(room, ben)
    before = everything()
    with pytest.raises(Refused, match="for two people"):
        rooms.team_up(room, ann)
    assert everything() == before


def test_sides_last_through_rematches_and_a_change_of_table_and_the_tally_is_theirs(ann, ben):
    room = sided([ann], [ben])
    matches = [played(room)]
    partner = room.seats.get(player=None, side=Side.ONE).name
    for again in (rooms.rematch, rooms.reopen):
        rooms.rematch(room, ben)
        again(room, ann)
        matches.append(room.match or rooms.start(room, ann))
        live.play_out(matches[-1])
    for match in matches:
        at = {sat.name: sat.seat for sat in match.participants.all()}
        assert abs(at["Ann"] - at[partner]) == 2
    rows = {row.seats[0].player: row.wins for row in tally(room, list(room.seats.all()))}
    assert rows == {one: one.participant_set.filter(place=1).count() for one in (ann, ben)}
    assert sum(rows.values()) >= 3

    rooms.rematch(room, ben)
    rooms.reopen(room, ann)
    rooms.change_settings(room, ann, replace(Setup.of(room), rules=replace(room.rules, partners=False)))
    assert [row.wins for row in tally(room, list(room.seats.all()))] == [0] * 4


def test_whoever_fills_a_leavers_seat_takes_their_side(ann, ben, cat, dan):
    room = sided([ann, ben], [cat, dan])
    match = rooms.start(room, ann)
    rooms.leave(room, ben)
    live.play_out(match)
    for person in (ann, cat, dan):
        rooms.rematch(room, person)
    assert rooms.join(room, make_player("Eve")).side == Side.ONE
    assert [row.wins for row in tally(room, list(room.seats.all())) if row.seats[0].player == ann] == [0]
    assert pairs_of(rooms.start(room, ann)) == {"Ann Eve", "Cat Dan"}


def test_a_latecomer_is_told_whose_partner_they_would_be(browser, ann, ben, cat):
    room, client = sided([ann], [ben]), browser(cat)
    played(room)
    page = client.get(f"/t/{room.code}/after/")
    assertContains(page, "Your partner would be <bdi>Ann</bdi>.")
    send(client, page, "join-next")
    for person in (ann, ben):
        rooms.rematch(room, person)
    assert pairs_of(room.match) == {"Ann Cat", "Ben bot"}


def test_a_slow_room_starts_on_its_sides_when_it_is_full(browser, ann, ben, cat, dan):
    room = sided([ann], [ben], [cat], timer=DAY)
    rooms.join(room, dan, side=Side.ONE)
    assert pairs_of(room.match) == {"Ann Dan", "Ben Cat"}
    assertContains(browser(ann).get("/"), "With <bdi>Dan</bdi>, against Ben and Cat")


@pytest.mark.parametrize("how", ["removed", "banned"])
def test_a_bot_takes_the_place_of_someone_who_was_sent_away(ann, ben, cat, dan, how):
    room = sided([ann, ben], [cat, dan])
    ban(ben) if how == "banned" else rooms.remove(room, ann, seat_of(room, ben).pk)
    assert pairs_of(rooms.start(room, ann)) == {"Ann bot", "Cat Dan"}


def test_a_guest_who_logs_in_keeps_their_side(ann, ben, cat):
    room = sided([ann], [guest := make_guest(), cat])
    merge_guest(guest, ben)
    assert pairs_of(rooms.start(room, ann)) == {"Ann bot", "Ben Cat"}


def test_choosing_a_side_is_not_agreeing_to_play_someone_blocked(ann, ben, cat):
    room = sided([ann], [ben], [cat])
    block(cat, ben)
    rooms.choose_side(room, cat, Side.ONE)
    rooms.confirm(room, ben)
    with pytest.raises(Refused, match="Waiting for Cat to confirm"):
        rooms.start(room, ann)


def test_a_seat_kept_for_a_lesson_keeps_its_side(ann, ben, cat):
    room = sided([ann], [ben, cat], timer=15)
    begin_lesson(ben)
    assert rooms.start(room, ann) is None
    end_lesson(room, ben)
    looking(room, ann, ben, cat)
    deal_or_lapse()
    assert pairs_of(fresh(room).match) == {"Ann bot", "Ben Cat"}
