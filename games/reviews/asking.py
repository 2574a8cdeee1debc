"""Getting a review made. docs/limits.md states the figures."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.limits import Limit
from accounts.models import Player
from common.jobs import BACKGROUND, LONG
from common.jobs.models import Job
from games import coach
from games.models import Match
from games.reviews.jobs import make_review
from games.reviews.models import Review
from games.reviews.progress import LATEST, unreviewed

ASKS = Limit("reviews", 60, 600, "You have asked for a great many reviews. Try again in a few minutes.")
# If a review is not ready by then, its job is taken to be lost.
REQUEUE_AFTER = timedelta(minutes=2)
# In log entries. A longer match waits in a queue of its own, and one longer still is reviewed only if asked.
SHORT_MATCH, LONGEST_UNASKED = 1000, 5000
# With this many jobs waiting, reviews are made only on request.
BACKLOG = 500
# Keeps a review's priority above a retry's.
LOWEST_PRIORITY = -99

_unasked = make_review.using(queue_name=BACKGROUND, priority=-1)


def ask(match: Match, asker: object) -> bool:
    """Whether the match has an up-to-date review. If not, one is queued. Raises TooOften."""
    now = timezone.now()
    stored = Review.objects.filter(match=match)
    in_hand = Q(version=coach.VERSION) | Q(asked_at__gt=now - REQUEUE_AFTER)
    version = stored.filter(in_hand).values_list("version", flat=True).first()
    if version == coach.VERSION:
        return True
    # Hashed, since it may be an IP address.
    who = salted_hmac("games.reviews.asking", str(asker), algorithm="sha256").hexdigest()[:16]
    asked = Job.objects.filter(task_path=make_review.module_path, status__in=["READY", "RUNNING"])
    theirs = asked.filter(args_kwargs__kwargs__asker=who)
    # Everyone's first review goes ahead of anyone's second.
    priority = max(-theirs.count(), LOWEST_PRIORITY)
    if version is not None:
        behind = asked.filter(args_kwargs__args__0=match.pk, priority__range=(LOWEST_PRIORITY, priority - 1))
        if (promoted := behind.exclude(queue_name=BACKGROUND).exclude(pk__in=theirs)).exists():
            promoted.update(priority=priority, args_kwargs={"args": [match.pk], "kwargs": {"asker": who}})
        return False
    ASKS.spend(asker)
    job = make_review if _length(match) <= SHORT_MATCH else make_review.using(queue_name=LONG)
    with transaction.atomic():
        Review.objects.bulk_create([Review(match=match)], ignore_conflicts=True)
        if stored.exclude(in_hand).update(asked_at=now):
            job.using(priority=priority).enqueue(match.pk, asker=who)
    return False


def ask_for_recent(player: Player) -> bool:
    """Whether any of the matches that make the player's form is still to be reviewed. Raises TooOften."""
    matches = unreviewed(player)
    asked = Review.objects.filter(match__in=matches, asked_at__gt=timezone.now() - REQUEUE_AFTER)
    in_hand = set(asked.values_list("match", flat=True))
    for match in matches:
        if match.pk not in in_hand:
            ask(match, player.pk)
    return bool(matches)


def review_history_when_idle(player: Player) -> None:
    """For the rest of their progress. It spends none of their limit, and queues no match twice."""
    if matches := unreviewed(player, LATEST):
        queued = {job["args"][0] for job in _waiting().values_list("args_kwargs", flat=True)}
        for match in matches:
            if match.pk not in queued:
                review_when_idle(match)


def review_when_idle(match: Match) -> None:
    """Queue a review behind all other background jobs."""
    if (
        _waiting().filter(queue_name=BACKGROUND).count() < BACKLOG
        and _length(match) <= LONGEST_UNASKED
        and match.seed_matches
    ):
        _unasked.enqueue(match.pk)


def _waiting() -> QuerySet[Any]:
    return Job.objects.ready().filter(task_path=make_review.module_path)


def _length(match: Match) -> int:
    return match.entries.aggregate(last=Max("number"))["last"] or 0
