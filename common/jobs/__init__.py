"""Slow or outside work, stored with its cause and done by another process. This is Django's tasks API.

    @job(queue_name=BACKGROUND)
    def rate_again(match_id: str) -> None: ...

    rate_again.enqueue(match.pk)  # in the caller's transaction
    rate_again.using(run_after=tomorrow).enqueue(match.pk)

A job's arguments are JSON. It must be safe to run twice. If it raises, it is tried again later. A stored job
names its function, so moving or renaming one fails those that are waiting.
"""

from datetime import timedelta

from django_tasks import task as job

__all__ = ["BACKGROUND", "LONG", "MAIL", "REMOTE", "GiveUp", "TryLater", "job"]

# Each queue runs one job at a time, beside the others. The default queue is for what somebody is waiting for.
LONG = "long"  # waited for too, but it would hold up the default queue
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
