"""PostgreSQL ends a deadlock by rolling back one of its transactions. That one can simply be retried."""

import logging
from collections.abc import Callable
from typing import TypeVar

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from psycopg.errors import DeadlockDetected

logger = logging.getLogger(__name__)

Result = TypeVar("Result")

TRIES = 3


def is_deadlock(error: BaseException) -> bool:
    return isinstance(error.__cause__, DeadlockDetected)


def retrying(work: Callable[[], Result]) -> Result:
    """Call it outside any transaction."""
    for _ in range(TRIES - 1):
        try:
            return work()
        except OperationalError as error:
            if not is_deadlock(error):
                raise
            logger.warning("Trying again after a deadlock: %s", error)
    return work()


class RetryDeadlocks(MiddlewareMixin):
    """Runs a view again if it lost a deadlock."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        found = request.resolver_match
        if found is None or not is_deadlock(error):
            return None
        logger.warning("Trying again after a deadlock: %s", error)
        response: HttpResponse = retrying(lambda: found.func(request, *found.args, **found.kwargs))
        return response
