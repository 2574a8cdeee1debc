from datetime import time, timedelta

import pytest
from django.utils import timezone

from tests.support.league import make_event


@pytest.fixture
def night(club):
    """The first of a weekly series, a week from today at 19:00."""
    start = club.moment(timezone.localdate() + timedelta(weeks=1), time(19))
    return make_event(club, weekly=True, starts_at=start, place="Scout hall")
