"""What django-tasks-db leaves to us: retries, jobs whose process died, and deleting finished jobs."""

import logging
from collections.abc import Iterable
from datetime import timedelta
from typing import cast

from django.db import transaction
from django.utils import timezone
from django_tasks import TaskResultStatus as Status
from django_tasks_db.models import DBTaskResult, DBTaskResultQuerySet

from common import logs
from common.jobs import BACKGROUND, LONG, MAIL, REMOTE, GiveUp, TryLater

logger = logging.getLogger(__name__)

# The wait doubles each time, so the last try comes about 23 hours after the first.
FIRST_WAIT = timedelta(seconds=5)
TRIES = 15
# A running job's process renews `started_at`. One that is older than this has lost its process.
LEASE = timedelta(seconds=10)
# The lowest there is, so that a retry waits behind all new work in its queue.
RETRY_PRIORITY = -100
# Seconds that one try may take.
TIME_LIMIT, LONG_TIME_LIMIT = 120, 900


class Job(DBTaskResult):  # type: ignore[type-arg]
    class Meta:
        proxy = True
        default_permissions = ["view", "delete"]
        verbose_name = "job"

    def __str__(self) -> str:
        return self.task_path

    @property
    def tries(self) -> int:
        return len(self.worker_ids)

    @property
    def time_limit(self) -> float:
        return LONG_TIME_LIMIT if self.queue_name in (LONG, BACKGROUND) else TIME_LIMIT

    def run(self) -> None:
        self.task.call(*self.args_kwargs["args"], **self.args_kwargs["kwargs"])

    def forget(self) -> None:
        self._stored().delete()

    def fail(self, error: BaseException) -> None:
        # Another server's refusal may quote an address or a token.
        ours = isinstance(error, GiveUp | TryLater)
        reason = logs.summary(error, quote=ours or not self.queue_name.startswith((MAIL, REMOTE)))
        now = timezone.now()
        if self.tries < TRIES and not isinstance(error, GiveUp):
            asked = error.wait if isinstance(error, TryLater) else None
            wait = asked or FIRST_WAIT * 2 ** (self.tries - 1)
            self._stored().update(
                status=Status.READY, run_after=now + wait, priority=RETRY_PRIORITY, traceback=reason
            )
            logger.warning("The job %s failed, and will be tried again in %s: %s", self, wait, reason)
        else:
            nothing: object = {"args": [], "kwargs": {}}
            self._stored().update(
                status=Status.FAILED, finished_at=now, traceback=reason, args_kwargs=nothing
            )
            logger.error("The job %s failed for good: %s", self, reason)

    def _stored(self) -> DBTaskResultQuerySet:
        """Not `save` or `delete`: staff may have removed the row, and a write may have to be repeated."""
        return Job.objects.filter(pk=self.pk)


def queues_with_work() -> set[str]:
    """Only reads, so that an idle process never takes SQLite's write lock from the tables."""
    return set(Job.objects.ready().order_by().values_list("queue_name", flat=True).distinct())


def take(queue: str, runner: str) -> Job | None:
    with transaction.atomic():
        job = cast(Job | None, Job.objects.ready().filter(queue_name=queue).get_locked())
        if job:
            job.claim(runner)
    return job


def renew(jobs: Iterable[Job]) -> None:
    Job.objects.running().filter(pk__in=[job.pk for job in jobs]).update(started_at=timezone.now())


def release_abandoned() -> None:
    abandoned = Job.objects.running().filter(started_at__lt=timezone.now() - LEASE)
    if abandoned.exists():
        with transaction.atomic():
            for job in abandoned.select_for_update(skip_locked=True):
                cast(Job, job).fail(ChildProcessError("its process ended"))
