"""Runs the stored jobs, each queue on its own thread.

django-tasks-db's own worker takes SQLite's write lock at every poll, and ends at the first database error.
"""

import gc
import logging
import os
import socket
import sys
import time
from collections.abc import Callable
from itertools import count
from threading import Thread
from typing import TypeVar, TypeVarTuple

from django.db import Error, close_old_connections, connection, reset_queries

from durban_league.jobs import SLOW, models
from durban_league.jobs.models import Job

logger = logging.getLogger(__name__)

Result = TypeVar("Result")
Args = TypeVarTuple("Args")

POLL_SECONDS = 0.15
RENEW_SECONDS = 2
OUTAGE_SECONDS = 1
STOP_SECONDS = 4


class Runner:
    def __init__(self) -> None:
        # A plain flag, which a signal handler may set.
        self._stopping = False
        self._name = f"{socket.gethostname()[:50]}:{os.getpid()}"
        self._threads: dict[str, Thread] = {}
        self._running: dict[str, Job] = {}
        self._renew_at = 0.0

    def stop(self) -> None:
        """A job that does not end within a few seconds is left for the next process to run again."""
        self._stopping = True

    def run(self) -> None:
        # A thread that holds SQLite's write lock waits this long, at each query, for one that is computing.
        sys.setswitchinterval(0.0005)
        # A full collection of start-up's objects would triple the length of the transaction that it fell in.
        gc.freeze()
        while not self._stopping:
            self._persist(self._look)
            time.sleep(POLL_SECONDS)
        deadline = time.monotonic() + STOP_SECONDS
        for thread in self._threads.values():
            thread.join(max(deadline - time.monotonic(), 0))

    def _look(self) -> None:
        if time.monotonic() >= self._renew_at:
            models.renew(list(self._running.values()))
            models.release_abandoned()
            self._renew_at = time.monotonic() + RENEW_SECONDS
        for queue in models.queues_with_work():
            if queue not in self._threads or not self._threads[queue].is_alive():
                self._threads[queue] = Thread(target=self._empty, args=[queue], name=queue, daemon=True)
                self._threads[queue].start()

    def _empty(self, queue: str) -> None:
        try:
            while not self._stopping and (job := self._persist(models.take, queue, self._name)):
                self._running[queue] = job
                self._do(job)
                if queue == SLOW:
                    # SQLite has no queue for its write lock: without a gap, a chain of jobs would keep it.
                    time.sleep(POLL_SECONDS)
        finally:
            self._running.pop(queue, None)
            connection.close()

    def _do(self, job: Job) -> None:
        try:
            job.run()
        except Exception as error:
            self._persist(job.fail, error)
        else:
            self._persist(job.forget)

    def _persist(self, step: Callable[[*Args], Result], *args: *Args) -> Result | None:
        """Waits out an outage, so that a finished job is marked as done and does not run again."""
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
