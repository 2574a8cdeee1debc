import pytest

from games import rooms
from games.rooms.matchmaking.finding import LISTED, public_tables, read_code, rooms_of
from tests.factories import make_finished_match, make_match, make_room
from tests.support.rooms import unseen


@pytest.mark.parametrize(
    "typed",
    [
        "K7M2QX",
        " k7m 2qx\n",
        "k7m-2qx.",
        "ｋ７ｍ２ｑｘ",
        "\u200eK7M2QX\u00a0",
        "https://cards.example/t/K7M2QX/",
        "cards.example/t/k7m2qx?fbclid=abc",
        "Join Ann’s Crazy 8 table: http://192.168.0.4:8000/t/K7M2QX/ see you",
    ],
)
def test_a_code_is_read_as_people_type_and_paste_it(typed):
    assert read_code(typed) == "K7M2QX"


@pytest.mark.parametrize(
    "typed", ["", "K7M2Q", "K7M2QXX", "https://cards.example/t/K7M2QXX/", "K7M2QÉ", "\0"]
)
def test_anything_else_is_no_code(typed):
    assert read_code(typed) is None


def test_public_tables_are_those_to_join_then_those_to_watch(ann):
    waiting, playing = make_room(public=True), make_match(bots=1, public=True).room
    make_room()
    make_match(bots=1)
    make_finished_match(bots=1, public=True)
    rooms.close(make_room(public=True))
    unseen(make_room(ann, bots=1, public=True), ann, minutes=3)
    assert public_tables() == [waiting, playing]


def test_the_list_holds_only_the_newest():
    made = [make_room(public=True) for _ in range(LISTED + 1)]
    assert public_tables() == made[:0:-1]


def test_a_players_rooms_are_those_waiting_or_playing(ann):
    mine = {make_room(ann), make_match(ann, bots=1).room}
    make_finished_match(ann, bots=1)
    make_room()
    assert set(rooms_of(ann)) == mine
