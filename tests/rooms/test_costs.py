"""The queries of the steps that every match takes, at about half a millisecond each."""

from contextlib import contextmanager

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import live, rooms
from games.engine import DURBAN
from games.live.tables import snapshot
from games.models.source import FRIENDS
from games.rooms.opening import deal_table
from games.rooms.views.panels import draw_panels
from tests.factories import make_finished_match, make_guest


@contextmanager
def queries(most):
    with CaptureQueriesContext(connection) as captured:
        yield
    made = [query["sql"] for query in captured if "SAVEPOINT" not in query["sql"]]
    assert len(made) <= most, made


def guests(*names):
    return [make_guest(name) for name in names or ("Ann", "Ben", "Cat", "Dan")]


def test_dealing_a_table_and_loading_it():
    people = guests()
    with queries(9):
        room = deal_table(people, rooms.Setup(DURBAN, 4, 15), FRIENDS)
    with queries(4):
        snapshot.load(room.pk, None)


def test_a_result_and_a_rematch():
    *early, last = people = guests()
    room, ids = make_finished_match(*people).room, [player.pk for player in people]
    with queries(9):
        shown, change, *rows = snapshot.load(room.pk, None)
        draw_panels(*rows, ids, False)
    for player in early:
        with queries(5):
            rooms.rematch(room, player)
        with queries(3):
            shown, change, *rows = snapshot.load(room.pk, change.position, shown)
            panels = draw_panels(*rows, ids, True)
    assert "Ann, Ben and Cat want a rematch" in panels[last.pk].html
    assert "Waiting for Dan" in panels[early[0].pk].html
    with queries(13):
        rooms.rematch(room, last)
    assert room.phase == "playing"


def test_a_rename_that_comes_with_a_request_for_a_rematch_is_not_missed():
    ann, ben = guests("Ann", "Ben")
    room = make_finished_match(ann, ben).room
    shown, change, *_ = snapshot.load(room.pk, None)
    ben.nickname = "Benjamin"
    ben.save(update_fields=["nickname"])
    live.room_changed(room.pk)
    rooms.rematch(room, ann)
    shown, *_ = snapshot.load(room.pk, change.position, shown)
    assert {nameplate.name for nameplate in shown.nameplates} == {"Ann", "Benjamin"}
