"""A table under a stepped clock and a database that takes no writes."""

import asyncio
import time

import pytest
from django.db import OperationalError

from games.live.play.change import Change
from games.live.tables.table import RETRY, Services, Table
from games.live.worker.health import SUCCESSES_TO_RECOVER, Health
from games.live.worker.tasks import Tasks
from tests.factories import make_match
from tests.support.table import position_of

HOUR = 3600


@pytest.fixture
def step_clock(monkeypatch):
    real, steps = time.time, []
    monkeypatch.setattr(time, "time", lambda: real() + sum(steps))
    return steps.append


def kept_time(position, health, times=20):
    """The kinds of entry that a table's timer writes if it fires that often."""
    kinds = []
    for _ in range(times):
        change = Change(position, health.now())
        change.keep_time(health.last_outage_at)
        position = change.position
        kinds += [entry.kind for entry in change.entries]
    return kinds


@pytest.mark.parametrize("step", [-HOUR, -10, 10, HOUR])
@pytest.mark.parametrize("restarted", [False, True])
def test_a_step_of_the_clock_gives_one_fresh_turn_and_no_timeout(ann, ben, step_clock, step, restarted):
    health = Health()
    position = position_of(make_match(ann, ben, timer=7))
    assert kept_time(position, health) == []
    step_clock(step)
    # An hour ahead looks like an hour's outage.
    assert kept_time(position, Health() if restarted else health) == ["wait" if step == HOUR else "grace"]


def test_a_bot_does_not_wait_for_a_clock_that_was_set_back(ann, step_clock, settings):
    settings.PACE = 1
    health, change = Health(), Change(position_of(make_match(ann, bots=1)), time.time())
    while change.position.person_on_turn:
        change.step("player")
    assert kept_time(change.position, health) == []
    step_clock(-HOUR)
    assert kept_time(change.position, health, times=1) == ["move"]


def test_an_untimed_turn_outlasts_a_clock_that_was_set_back(ann, ben, step_clock):
    health, position = Health(), position_of(make_match(ann, ben))
    step_clock(-HOUR)
    assert kept_time(position, health) == []


def test_a_commit_that_fails_is_not_tried_again_at_once(transactional_db, ann, ben):
    match = make_match(ann, ben, timer=15)
    tried_at, twice = [], asyncio.Event()

    class FullDisk:
        async def commit(self, change):
            tried_at.append(time.monotonic())
            if len(tried_at) == 2:
                twice.set()
            raise OperationalError("database or disk is full")

    async def run():
        health = Health()
        table = Table(match.room_id, Services(FullDisk(), health, Tasks(health), False, print, print))
        await table.refresh()
        # Pages that connect meanwhile must not hurry it either.
        while not twice.is_set():
            await table.refresh()

    asyncio.run(asyncio.wait_for(run(), 20))
    assert tried_at[1] - tried_at[0] >= 0.9 * RETRY


def test_an_outage_is_logged_once_though_some_writes_get_through(caplog):
    health = Health()
    for _ in range(5):
        health.note_outage("full")
        health.note_success()
    assert (health.database_away, len(caplog.records)) == (True, 1)
    for _ in range(SUCCESSES_TO_RECOVER):
        health.note_success()
    assert not health.database_away
