"""The site's cookies. Their names are its own, since a browser shares cookies among all of a host's ports."""

import secrets

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.messages.storage import cookie, fallback, session
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse

from durban_league.middleware import Responder

# Django's usual names, under which this site's first release kept its logins.
OLD_SESSION_COOKIE, OLD_CSRF_COOKIE = "sessionid", "csrftoken"


def resume_session(request: HttpRequest, key: str) -> bool:
    """If this is one of our logins, go on as if the request had its cookie, and send that cookie."""
    if not (key.isalnum() and SESSION_KEY in SessionStore(key)):
        return False
    request.COOKIES[settings.SESSION_COOKIE_NAME] = key
    request.resumed_session = True  # type: ignore[attr-defined]
    return True


def read_old_cookies(request: HttpRequest) -> None:
    """The old cookies may be another site's, so they are never changed, and count only with our login."""
    cookies = request.COOKIES
    if settings.SESSION_COOKIE_NAME in cookies:
        return
    if resume_session(request, cookies.get(OLD_SESSION_COOKIE, "")) and OLD_CSRF_COOKIE in cookies:
        cookies.setdefault(settings.CSRF_COOKIE_NAME, cookies[OLD_CSRF_COOKIE])
        request.META["CSRF_COOKIE_NEEDS_UPDATE"] = True


class Sessions(SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        read_old_cookies(request)
        super().process_request(request)
        if getattr(request, "resumed_session", False):
            request.session.modified = True


def mark_browser(get_response: Responder) -> Responder:
    """Middleware: with its first form a browser gets a secret, by which its repeats are told from a
    stranger's copy. The CSRF secret would not do, as it can be worked out from any form."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        has_form = settings.CSRF_COOKIE_NAME in response.cookies
        if has_form and not request.COOKIES.get(settings.BROWSER_COOKIE_NAME):
            response.set_cookie(
                settings.BROWSER_COOKIE_NAME,
                secrets.token_urlsafe(24),
                max_age=settings.CSRF_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware


class _MessageCookie(cookie.CookieStorage):
    cookie_name = settings.MESSAGE_COOKIE_NAME


class Messages(fallback.FallbackStorage):
    storage_classes = (_MessageCookie, session.SessionStorage)
