"""The site's cookies. Their names are its own, since a browser shares cookies among all of a host's ports."""

import secrets
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.messages.storage import cookie, fallback, session
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from accounts import store
from accounts.store import SessionStore
from common.middleware import Responder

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
    """Take over a first-release login. Its cookies may be another site's, so they are only ever read."""
    cookies = request.COOKIES
    if settings.SESSION_COOKIE_NAME in cookies:
        return
    if resume_session(request, cookies.get(OLD_SESSION_COOKIE, "")) and OLD_CSRF_COOKIE in cookies:
        cookies.setdefault(settings.CSRF_COOKIE_NAME, cookies[OLD_CSRF_COOKIE])
        request.META["CSRF_COOKIE_NEEDS_UPDATE"] = True


class Sessions(SessionMiddleware):
    """Renews a session on use, and forwards a replaced session's key in case the new cookie is lost."""

    def process_request(self, request: Any) -> None:
        read_old_cookies(request)
        browser = request.COOKIES.get(settings.BROWSER_COOKIE_NAME)
        sent = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        request.session, request.login_sent = SessionStore(sent), ""
        if browser and sent:
            if SESSION_KEY in request.session:
                request.login_sent = sent
                store.stop_forwarding(request.session)
            elif resume_session(request, key := store.successor(browser, sent)):
                request.session, request.login_sent = SessionStore(key), sent
            # Our own read must not add `Vary: Cookie` to the response.
            request.session.accessed = False
        if getattr(request, "resumed_session", False):
            request.session.modified = True

    def process_response(self, request: Any, response: HttpResponse) -> HttpResponse:
        session = request.session
        if response.status_code < 500 and session.accessed and SESSION_KEY in session:
            session.modified |= session.due_for_renewal
            if request.login_sent not in ("", session.session_key):
                store.forward(request.COOKIES[settings.BROWSER_COOKIE_NAME], request.login_sent, session)
        return super().process_response(request, response)


def browser_secret(request: HttpRequest) -> str:
    """A browser that has lost its secret cookie gets a new one, along with its session's."""
    if not request.COOKIES.get(settings.BROWSER_COOKIE_NAME):
        request.COOKIES[settings.BROWSER_COOKIE_NAME] = secrets.token_urlsafe(24)
        request.session.modified = True
    return request.COOKIES[settings.BROWSER_COOKIE_NAME]


def mark_browser(get_response: Responder) -> Responder:
    """Middleware: give a browser a secret cookie with its first form, so that a stored response is replayed
    only to that browser. The CSRF secret would not do: any form gives it away."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Any page may show a recovery code, which is derived from the secret.
        if hasattr(request, "shows_secret"):
            add_never_cache_headers(response)
        secret = request.COOKIES.get(settings.BROWSER_COOKIE_NAME)
        # It is renewed with the login, so that it lasts as long.
        if (settings.SESSION_COOKIE_NAME if secret else settings.CSRF_COOKIE_NAME) in response.cookies:
            response.set_cookie(
                settings.BROWSER_COOKIE_NAME,
                secret or secrets.token_urlsafe(24),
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
