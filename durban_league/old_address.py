"""After DURBAN_URL changes, redirects from the old name. A browser sends a guest's cookie only to the name
that set it, so a guest is redirected with a transfer token."""

from importlib import import_module

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.cache import add_never_cache_headers

from accounts import transfer
from accounts.models import Player
from common.middleware import Responder

LAST_LOGIN_WHEN_MOVED = "last_login_when_moved"


def redirect_old_address(get_response: Responder) -> Responder:
    def middleware(request: HttpRequest) -> HttpResponse:
        name = split_domain_port(request.META.get("HTTP_HOST", ""))[0]
        if not settings.SITE_URL or not name or name in settings.ALLOWED_HOSTS:
            return get_response(request)
        sessions = import_module(settings.SESSION_ENGINE)
        request.session = sessions.SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
        player = auth.get_user(request)
        # A valid session proves that the site once had this name.
        if name != settings.OLD_HOST and not player.is_authenticated:
            return get_response(request)
        path = request.get_full_path()
        if isinstance(player, Player) and _has_yet_to_move(request, player):
            path = reverse("moved_guest", args=[transfer.issue(player)])
        response = redirect(settings.SITE_URL + path)
        add_never_cache_headers(response)
        return response

    return middleware


def _has_yet_to_move(request: HttpRequest, player: Player) -> bool:
    """Using a transfer token changes the guest's last log-in."""
    if not player.is_guest:
        return False
    if LAST_LOGIN_WHEN_MOVED not in request.session:
        request.session[LAST_LOGIN_WHEN_MOVED] = str(player.last_login)
        request.session.save()
    return bool(request.session[LAST_LOGIN_WHEN_MOVED] == str(player.last_login))
