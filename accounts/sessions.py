from django.contrib.auth import login, update_session_auth_hash
from django.http import HttpRequest

from accounts.models import Player
from accounts.signals import login_replaced


def log_in(request: HttpRequest, player: Player) -> None:
    """Log the browser in, and announce whom it was before, so that a guest's seat can follow them."""
    previous, session_key = request.user, request.session.session_key
    if previous == player:
        # A guest who signs up has a new password, for which Django would empty their session.
        update_session_auth_hash(request, player)
    csrf_secret = request.META.get("CSRF_COOKIE")
    login(request, player)
    if csrf_secret:
        # Django's new secret would spoil the forms in every other tab. Someone who knew the old one still
        # cannot post with it from another site, because the Origin header is checked too.
        request.META["CSRF_COOKIE"] = csrf_secret
    if isinstance(previous, Player):
        login_replaced.send(Player, previous=previous, player=player, session_key=session_key)
