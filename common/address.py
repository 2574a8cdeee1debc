"""The site's own address. A request's headers must never decide a link that somebody else may follow."""

import logging
import time

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.csrf import csrf_failure

from common.middleware import Responder

logger = logging.getLogger(__name__)

REPORT_SECONDS = 60 * 60


def trusted_origin(request: HttpRequest) -> str:
    """For links in e-mail: DURBAN_URL, or else the address of ours that the connection reached."""
    if settings.SITE_URL:
        return str(settings.SITE_URL)
    host = request.META["SERVER_NAME"].removeprefix("::ffff:")
    return f"http://{f'[{host}]' if ':' in host else host}:{request.get_port()}".removesuffix(":80")


def public_host(get_response: Responder) -> Responder:
    """ALLOWED_HOSTS checks only the name, so `Host` could still choose the port of every link."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.SITE_URL:
            request.get_host()  # refuses any other name
            request.META["HTTP_HOST"] = settings.SITE_URL.partition("://")[2]
        return get_response(request)

    return middleware


def report_missing_proxies(get_response: Responder) -> Responder:
    """Without the visitors' addresses, they all share the proxy's rate limits."""
    quiet_until = 0.0

    def middleware(request: HttpRequest) -> HttpResponse:
        nonlocal quiet_until
        found = len(request.headers.get("X-Forwarded-For", "").replace(",", " ").split())
        if found < settings.PROXY_COUNT and time.monotonic() >= quiet_until:
            quiet_until = time.monotonic() + REPORT_SECONDS
            logger.warning(
                "DURBAN_PROXY_COUNT is %d, but a request's X-Forwarded-For had %d addresses. Such visitors "
                "share one rate limit. Lower the count, or have every proxy add to that header.",
                settings.PROXY_COUNT,
                found,
            )
        return get_response(request)

    return middleware


def form_refused(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Behind a proxy that we were not told of, every form looks as if it came from another site."""
    if not reason.startswith("Origin checking failed"):
        return csrf_failure(request, reason)
    logger.warning(
        "A form came from %.100s, but the site takes itself to be at %s://%s. "
        "If players do reach it at the first, set DURBAN_URL to that.",
        request.headers["Origin"],
        request.scheme,
        request.get_host(),
    )
    return render(request, "403_origin.html", status=403)
