"""Getting a review made. docs/limits.md states the figures."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone

from accounts.limits import Limit
from durban_league.jobs import LONG, SLOW
from durban_league.jobs.models import Job
from games import coach
from games.models import Match
from games.reviews.jobs import make_review
from games.reviews.models import Review

ASKS = Limit("reviews", 60, 600, "You have asked for a great many reviews. Try again in a few minutes.")
# A review that has not come by then has lost its job.
ASK_AGAIN = timedelta(minutes=2)
# In log entries. A longer match waits in a queue of its own, and one longer still is reviewed only if asked.
SHORT_MATCH, LONGEST_UNASKED = 1000, 5000
# Past this many waiting, no more are made unasked.
BACKLOG = 500

_unasked = make_review.using(queue_name=SLOW, priority=-1)


def ask(match: Match, asker: object) -> bool:
    """Whether today's coach has reviewed the match. If not, it starts now. Raises TooOften."""
    now = timezone.now()
    stored = Review.objects.filter(match=match)
    in_hand = Q(version=coach.VERSION) | Q(asked_at__gt=now - ASK_AGAIN)
    if (version := stored.filter(in_hand).values_list("version", flat=True).first()) is not None:
        return version == coach.VERSION
    ASKS.spend(asker)
    job = make_review if _length(match) <= SHORT_MATCH else make_review.using(queue_name=LONG)
    with transaction.atomic():
        Review.objects.bulk_create([Review(match=match)], ignore_conflicts=True)
        if stored.exclude(in_hand).update(asked_at=now):
            job.enqueue(match.pk)
    return False


def review_when_idle(match: Match) -> None:
    """It goes behind all other slow work, and never into a queue that somebody waits on."""
    waiting = Job.objects.ready().filter(queue_name=SLOW, task_path=make_review.module_path)
    if waiting.count() < BACKLOG and _length(match) <= LONGEST_UNASKED and match.seed_matches:
        _unasked.enqueue(match.pk)


def _length(match: Match) -> int:
    return match.entries.aggregate(last=Max("number"))["last"] or 0
