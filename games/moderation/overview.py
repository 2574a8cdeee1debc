"""The figures on the admin's first page. Each is counted from an index, over a bounded stretch of time."""

from datetime import date, datetime, time, timedelta
from itertools import pairwise
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from common.jobs.models import Job
from games.live.messaging import presence
from games.models import Match
from games.moderation.reports import open_reports

DAYS = 14


class DayTotal(NamedTuple):
    day: date
    total: int


def now() -> dict[str, int]:
    return {
        "online": Player.objects.filter(seen_at__gt=presence.online_since()).count(),
        "playing": Match.objects.filter(ended_at=None).count(),
        "reports": open_reports().count(),
        "failed": Job.objects.failed().count(),
    }


def matches_a_day() -> list[DayTotal]:
    return _a_day(Match.objects.all(), "started_at")


def sign_ups_a_day() -> list[DayTotal]:
    return _a_day(Player.objects.all(), "signed_up_at")


def _a_day(rows: QuerySet[Any], moment: str) -> list[DayTotal]:
    """Days are the site's, oldest first."""
    days = [timezone.localdate() + timedelta(days=ahead) for ahead in range(1 - DAYS, 2)]
    midnights = [timezone.make_aware(datetime.combine(day, time.min)) for day in days]
    return [
        DayTotal(start.date(), rows.filter(**{f"{moment}__gte": start, f"{moment}__lt": end}).count())
        for start, end in pairwise(midnights)
    ]
