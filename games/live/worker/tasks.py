"""Fire-and-forget tasks: kept from garbage collection, and their errors logged."""

import asyncio
import contextvars
from collections.abc import Coroutine
from typing import Any

from games.live.worker.health import Health


class Tasks:
    def __init__(self, health: Health) -> None:
        self._health = health
        self._running: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        # A fresh context, so that the task inherits no context variables from a request.
        task = asyncio.create_task(work, context=contextvars.Context())
        self._running.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self._health.note_failure(error, "A background task")
