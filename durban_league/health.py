"""/healthz. It is middleware because probes come by address and over plain HTTP, which pages refuse."""

import shutil
import time
from collections.abc import Callable
from threading import Thread

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common.middleware import Responder
from games import live

PATHS = ("/healthz", "/healthz/")
TIMEOUT_SECONDS = 3
LEAST_FREE_BYTES = 1024 * 1024


class Check:
    """Runs a probe on its own thread, since a frozen server would block it for ever. Only one runs at a time,
    and once it has timed out the result is "down" with no further wait."""

    def __init__(self, probe: Callable[[], str]) -> None:
        self._probe = probe
        self._thread: Thread | None = None
        self._due = 0.0
        self._state = "down"

    def start(self) -> None:
        if not (self._thread and self._thread.is_alive()):
            self._due, self._state = time.monotonic() + TIMEOUT_SECONDS, "down"
            self._thread = Thread(target=self._run, daemon=True)
            self._thread.start()

    def result(self) -> str:
        assert self._thread
        self._thread.join(max(self._due - time.monotonic(), 0))
        return self._state

    def _run(self) -> None:
        self._state = self._probe()


def database_state() -> str:
    # A database that can be read may still be unable to store anything.
    if live.database_away():
        return "down"
    if connection.vendor == "sqlite" and shutil.disk_usage(settings.DATA_DIR).free < LEAST_FREE_BYTES:
        return "down"
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except Error:
        return "down"
    finally:
        connection.close()
    return "ok"


def redis_state() -> str:
    if not settings.REDIS_URL:
        return "unused"
    import redis  # slow to import, and most sites have none

    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=1, socket_timeout=1) as client:
            client.ping()
    except redis.RedisError:
        return "down"
    return "ok"


CHECKS = {"database": Check(database_state), "redis": Check(redis_state)}


@never_cache
@require_safe
def report(request: HttpRequest) -> HttpResponse:
    for check in CHECKS.values():
        check.start()
    states = {name: check.result() for name, check in CHECKS.items()}
    return JsonResponse(states, status=503 if "down" in states.values() else 200)


def healthz(get_response: Responder) -> Responder:
    def middleware(request: HttpRequest) -> HttpResponse:
        return report(request) if request.path in PATHS else get_response(request)

    return middleware
