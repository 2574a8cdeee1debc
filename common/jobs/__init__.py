"""Background jobs, through Django's tasks API: queued in the caller's transaction, run by another process.

    @job(queue_name=BACKGROUND)
    def rate_again(match_id: str) -> None: ...

    rate_again.enqueue(match.pk)  # in the caller's transaction
    rate_again.using(run_after=tomorrow).enqueue(match.pk)

A job's arguments are JSON. It must be idempotent. If it raises, it is tried again later. A stored job
holds its function's path, so moving or renaming one needs a migration of the queued rows.
"""

from datetime import timedelta

from django_tasks import task as job

__all__ = ["BACKGROUND", "LONG", "MAIL", "REMOTE", "GiveUp", "TryLater", "job"]

# Each queue runs one job at a time, beside the others. The default queue is for what somebody is waiting for.
LONG = "long"  # somebody is waiting, but it would hold up the default queue
MAIL = "mail"
REMOTE = "remote"  # notifications. Each push service also has its own queue, "remote:NAME"
BACKGROUND = "background"  # long work that nobody is watching


class TryLater(Exception):
    """Raised by a job that has been told when to try again. Its message is logged."""

    def __init__(self, message: str, wait: timedelta | None = None) -> None:
        super().__init__(message)
        self.wait = wait


class GiveUp(Exception):
    """Raised by a job that another try would not help. Its message is logged."""
