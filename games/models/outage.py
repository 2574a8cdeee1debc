"""When no worker was serving. Clocks that run for minutes or days give that time back."""

from datetime import datetime, timedelta

from django.db import models, transaction
from django.utils import timezone

BEAT_SECONDS = 5
# A longer gap between two heartbeats is an outage.
LONGEST_GAP = timedelta(seconds=4 * BEAT_SECONDS)
# After an outage this long, people have stopped looking at their phones, so play waits for them to return.
LONG_OUTAGE = timedelta(minutes=2)
WAIT_FOR_RETURN = timedelta(minutes=15)
# Whoever ends a suspension of that length has called people back, so play waits less.
WAIT_AFTER_SUSPENSION = timedelta(minutes=2)


class Heartbeat(models.Model):
    """One row, which every worker keeps fresh."""

    at = models.DateTimeField()


class Outage(models.Model):
    began = models.DateTimeField()
    ended = models.DateTimeField(db_index=True)


@transaction.atomic
def beat() -> None:
    """Update the heartbeat. If the last one was too long ago, record the gap as an outage."""
    now = timezone.now()
    last, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})
    if now - last.at > LONGEST_GAP:
        Outage.objects.create(began=last.at, ended=now)
    Heartbeat.objects.update(at=now)


def outages_since(moment: datetime) -> list[Outage]:
    """They include one that has only just ended, which no heartbeat has recorded yet."""
    now, last = timezone.now(), Heartbeat.objects.first()
    outages = list(Outage.objects.filter(ended__gt=moment))
    if last and now - last.at > LONGEST_GAP and not any(outage.began == last.at for outage in outages):
        outages.append(Outage(began=last.at, ended=now))
    return outages


def time_lost_since(moment: datetime) -> timedelta:
    spans = (outage.ended - max(outage.began, moment) for outage in outages_since(moment))
    return sum(spans, timedelta())
