from datetime import timedelta

import pytest

from games.models import Heartbeat, Outage
from games.models.outage import beat, time_lost_since
from tests.support.rooms import ago


def minutes_lost_since(**span):
    return time_lost_since(ago(**span)) / timedelta(minutes=1)


def test_steady_heartbeats_lose_no_time(db):
    beat()
    Heartbeat.objects.update(at=ago(seconds=6))
    beat()
    assert minutes_lost_since(hours=1) == 0


def test_an_outage_counts_once_whether_or_not_a_heartbeat_has_recorded_it(db):
    Heartbeat.objects.create(pk=1, at=ago(minutes=10))
    assert minutes_lost_since(hours=1) == pytest.approx(10, abs=0.3)
    beat()
    assert Outage.objects.count() == 1
    assert minutes_lost_since(hours=1) == pytest.approx(10, abs=0.3)
    assert minutes_lost_since(minutes=4) == pytest.approx(4, abs=0.3)
