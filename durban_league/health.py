"""/healthz. It is middleware because probes come by address and over plain HTTP, which pages refuse."""

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from durban_league.middleware import Responder


def database_state() -> str:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except Error:
        return "down"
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


@never_cache
@require_safe
def report(request: HttpRequest) -> HttpResponse:
    states = {"database": database_state(), "redis": redis_state()}
    return JsonResponse(states, status=503 if "down" in states.values() else 200)


def healthz(get_response: Responder) -> Responder:
    def middleware(request: HttpRequest) -> HttpResponse:
        return report(request) if request.path in ("/healthz", "/healthz/") else get_response(request)

    return middleware
