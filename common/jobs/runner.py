"""Runs the stored jobs and the chores, each queue and each chore on its own thread.

django-tasks-db's own worker takes SQLite's write lock at every poll, and ends at the first database error.
"""

import gc
import logging
import os
import socket
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from threading import Thread
from typing import TypeVar, TypeVarTuple

from django.db import Error, close_old_connections, connection, reset_queries

from common.jobs import BACKGROUND, chores, models
from common.jobs.chores import Chore
from common.jobs.models import Job

logger = logging.getLogger(__name__)

Result = TypeVar("Result")
Args = TypeVarTuple("Args")

POLL_SECONDS = 0.15
RENEW_SECONDS = 2
OUTAGE_SECONDS = 1
STOP_SECONDS = 4
CHORE_TIME_LIMIT = 3600
CHORE_RETRY_SECONDS = 60


class Runner:
    def __init__(self) -> None:
        # A plain flag, which a signal handler may set.
        self._stopping = False
        self._name = f"{socket.gethostname()[:50]}:{os.getpid()}"
        # By queue or chore: its thread, and when the work on that thread must be done.
        self._threads: dict[str | Chore, Thread] = {}
        self._deadlines: dict[str | Chore, float] = {}
        self._running: dict[str | Chore, Job] = {}
        self._chores = chores.registered()
        self._chores_due = dict.fromkeys(self._chores, 0.0)
        self._renew_at = 0.0
        # Something passed its time limit. A thread cannot be killed, so the process must be replaced.
        self.stuck = False

    def stop(self) -> None:
        """A job that does not end within a few seconds is left for the next process to run again."""
        # After a request to stop, do not restart, even if a job is stuck.
        self._stopping, self.stuck = True, False

    def run(self) -> None:
        # A thread that holds SQLite's write lock may wait this long for the GIL at each query.
        sys.setswitchinterval(0.0005)
        # A garbage collection that scanned start-up's objects would triple the length of a transaction.
        gc.freeze()
        while not self._stopping:
            self._retrying(self._poll)
            time.sleep(POLL_SECONDS)
        deadline = time.monotonic() + STOP_SECONDS
        for thread in self._threads.values():
            thread.join(max(deadline - time.monotonic(), 0))

    def _poll(self) -> None:
        # Before any query, because the stuck thread may hold the database's lock.
        self._stop_if_overdue()
        if self._stopping:
            return
        if time.monotonic() >= self._renew_at:
            models.renew(list(self._running.values()))
            models.release_abandoned()
            self._renew_at = time.monotonic() + RENEW_SECONDS
        for queue in models.queues_with_work():
            self._start_if_idle(queue, partial(self._drain, queue))
        # One chore a poll, so that they do not all want a connection at once.
        for chore, due in self._chores_due.items():
            if due <= time.monotonic() and self._start_if_idle(chore, partial(self._do_chore, chore)):
                break

    def _start_if_idle(self, key: str | Chore, work: Callable[[], None]) -> bool:
        if key in self._threads and self._threads[key].is_alive():
            return False
        self._threads[key] = Thread(target=work, daemon=True)
        self._threads[key].start()
        return True

    def _stop_if_overdue(self) -> None:
        for key, deadline in self._deadlines.copy().items():
            if deadline < time.monotonic() and not self._stopping:
                self.stuck = self._stopping = True
                self._threads.pop(key)
                # The next process counts a job's try as failed, once its lease has run out.
                overdue = self._running.get(key) if isinstance(key, str) else key.__name__
                logger.error("%s passed its time limit, so the job process starts again", overdue)

    @contextmanager
    def _limited(self, key: str | Chore, seconds: float) -> Iterator[None]:
        self._deadlines[key] = time.monotonic() + seconds
        try:
            yield
        finally:
            del self._deadlines[key]

    def _do_chore(self, chore: Chore) -> None:
        wait = self._chores[chore]
        try:
            with self._limited(chore, CHORE_TIME_LIMIT):
                chore()
        except Exception:
            logger.exception("The chore %s failed", chore.__name__)
            wait = min(wait, CHORE_RETRY_SECONDS)
        finally:
            self._chores_due[chore] = time.monotonic() + wait
            connection.close()

    def _drain(self, queue: str) -> None:
        try:
            while not self._stopping and (job := self._retrying(models.take, queue, self._name)):
                self._running[queue] = job
                self._do(job)
                if queue == BACKGROUND:
                    # SQLite has no queue for its write lock: without a gap, a chain of jobs would keep it.
                    time.sleep(POLL_SECONDS)
        finally:
            self._running.pop(queue, None)
            connection.close()

    def _do(self, job: Job) -> None:
        try:
            with self._limited(job.queue_name, job.time_limit):
                job.run()
        except Exception as error:
            self._retrying(job.fail, error)
        else:
            self._retrying(job.forget)

    def _retrying(self, step: Callable[[*Args], Result], *args: *Args) -> Result | None:
        """Retries through an outage, so that a finished job is marked as done and does not run again."""
        for attempt in count():
            try:
                return step(*args)
            except Error as error:
                if attempt == 0:
                    logger.warning("Jobs are waiting for the database: %s", str(error).partition("\n")[0])
            finally:
                close_old_connections()
                reset_queries()
            if self._stopping:
                break
            time.sleep(OUTAGE_SECONDS)
        return None
