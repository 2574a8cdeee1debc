"""The right of way that SQLite's writer has over other threads."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event

import pytest
from django.db import connection, transaction

from accounts.models import Player
from durban_league.sqlite import base
from tests.factories import make_player


@pytest.fixture
def count_elsewhere(transactional_db):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL has no one write lock.")

    def count():
        try:
            return Player.objects.count()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        yield lambda: thread.submit(count)


@pytest.mark.parametrize("fails", [False, True])
def test_a_reader_stands_aside_until_the_transaction_ends(count_elsewhere, monkeypatch, fails):
    waiting = Event()

    class Watched(Event):
        def wait(self, timeout):
            waiting.set()
            return super().wait(timeout)

    monkeypatch.setattr(base, "Event", Watched)
    monkeypatch.setattr(base, "RIGHT_OF_WAY", 60)
    with suppress(LookupError), transaction.atomic():
        make_player()
        reader = count_elsewhere()
        assert waiting.wait(20)
        assert not reader.done()
        if fails:
            raise LookupError
    assert reader.exception(20) is None


def test_a_long_transaction_does_not_hold_readers_up(count_elsewhere):
    with transaction.atomic():
        make_player()
        assert count_elsewhere().result(20) == 0
