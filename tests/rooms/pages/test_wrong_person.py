"""Every route that changes a room, tried by the wrong person and in the wrong way."""

import pytest

from accounts.models import Player
from games import rooms
from games.rooms.urls import in_a_room
from tests.factories import make_finished_match, make_guest, make_player, make_room
from tests.support.rooms import everything, seat_of

FOR_THE_OWNER = [
    "settings/",
    "start/",
    "bots/",
    "seats/{bot}/level/",
    "seats/{bot}/remove/",
    "sides/",
    "team-up/",
]
FOR_THE_SEATED = ["name/", "here/", "ready/", "rematch/", "withdraw/", "reopen/", "side/"]
FOR_ANYONE = ["join/", "leave/"]
READ_ONLY = ["", "waiting/", "after/", "qr.svg", "rules/"]
CHANGING = [*FOR_THE_OWNER, *FOR_THE_SEATED, *FOR_ANYONE]
ELSEWHERE = [
    "/play/",
    "/new/",
    "/quick/",
    "/quick/search/",
    "/quick/bots/",
    "/quick/pause/",
    "/quick/cancel/",
]
SENT = {"level": "hard", "nickname": "Mallory", "timer": "7"}


@pytest.fixture
def room(ann, ben):
    return make_room(ann, ben, bots=1)


@pytest.fixture
def outsiders(room):
    """A stranger, a spectator, a removed player, and the owner of another room."""
    removed = make_guest()
    rooms.remove(room, room.owner, rooms.join(room, removed).pk)
    return [None, make_guest(), removed, make_room().owner]


def address(room, route):
    return route if route.startswith("/") else f"/t/{room.code}/{route.format(bot=seat_of(room, None).pk)}"


def test_no_route_is_left_out_of_these_tests():
    routes = {str(route.pattern).replace("<int:seat>", "{bot}") for route in in_a_room}
    assert routes == {*CHANGING, *READ_ONLY}


@pytest.mark.parametrize("route", [*FOR_THE_OWNER, *FOR_THE_SEATED])
def test_the_wrong_person_is_refused_and_changes_nothing(browser, room, outsiders, ben, route):
    if route in ("rematch/", "withdraw/", "reopen/"):
        room = make_finished_match(make_player(), bots=1).room
    before = everything()
    for person in [*outsiders, ben] if route in FOR_THE_OWNER else outsiders:
        assert browser(person).post(address(room, route), SENT).status_code == 403
        browser(person).post(address(room, route), SENT, headers={"HX-Request": "true"})
    assert everything() == before
    assert not Player.objects.filter(nickname="Mallory")


def test_only_the_owner_sees_the_settings_form(browser, room, outsiders, ben):
    assert {browser(person).get(address(room, "settings/")).status_code for person in [*outsiders, ben]} == {
        403
    }


def test_someone_with_no_seat_who_leaves_only_goes_home(browser, room, outsiders):
    before = everything()
    assert {browser(person).post(address(room, "leave/")).url for person in outsiders} == {"/"}
    assert everything() == before


def test_a_removed_player_cannot_rejoin(browser, room, outsiders):
    assert browser(outsiders[2]).post(address(room, "join/")).status_code == 409
    assert room.seats.count() == 3


@pytest.mark.parametrize("route", [*CHANGING, *ELSEWHERE])
def test_neither_a_get_nor_a_post_with_no_token_changes_anything(browser, room, ann, route):
    before = everything()
    for client in (browser(ann, enforce_csrf_checks=True), browser(enforce_csrf_checks=True)):
        client.get(address(room, route), SENT)
        assert client.post(address(room, route), SENT).status_code == 403
    assert (everything(), Player.objects.count()) == (before, 2)


@pytest.mark.parametrize("route", [*READ_ONLY, "/", "/join/", "/tables/", "/rules/"])
def test_a_page_takes_no_post(client, room, route):
    assert client.post(address(room, route)).status_code == 405
