"""Locks on a real PostgreSQL, which `make test-services` provides."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from games import live, rooms
from games.models import Room
from tests.factories import make_match, make_room
from tests.support.processes import wait_until
from tests.support.rooms import names

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(
        connection.vendor != "postgresql", reason="SQLite has one lock, so it cannot deadlock"
    ),
]


def in_a_thread(threads, work):
    def run():
        try:
            return work()
        finally:
            connection.close()

    return threads.submit(run)


def someone_waits_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()


def test_leaving_while_the_last_move_commits_is_no_deadlock(ann, ben):
    match = make_match(ann, ben)
    with ThreadPoolExecutor(1) as threads:
        with transaction.atomic():
            live.play_out(match)
            leaving = in_a_thread(threads, lambda: rooms.leave(Room.objects.get(), ben))
            wait_until(someone_waits_for_a_lock)
        leaving.result()
    assert names(match.room) == ["Ann"]


def test_a_request_that_loses_a_deadlock_is_run_again(client, ann, ben, caplog):
    room = make_room(ben, ann)
    client.force_login(ann)
    with ThreadPoolExecutor(1) as threads:
        with transaction.atomic():
            # The request is the first to look for a deadlock, so it is the one to be rolled back.
            connection.cursor().execute("SET LOCAL deadlock_timeout = '60s'")
            room.seats.select_for_update().get(player=ann)
            answer = in_a_thread(threads, lambda: client.post(f"/t/{room.code}/leave/"))
            wait_until(someone_waits_for_a_lock)
            Room.objects.select_for_update().get()
        assert answer.result().status_code == 302
    assert names(room) == ["Ben"]
    assert "after a deadlock" in caplog.text
