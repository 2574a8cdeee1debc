from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.auth import SESSION_KEY, login, update_session_auth_hash
from django.contrib.sessions.models import Session
from django.db import transaction
from django.http import HttpRequest

from accounts import transfer
from accounts.models import Player
from accounts.signals import login_replaced, other_logins_ended

BATCH = 500


@transaction.atomic
def log_in(request: HttpRequest, player: Player) -> None:
    """Log the browser in, and signal who it was before, so that a guest's seat can follow them.

    It is one transaction, so that a guest whose merge fails keeps their session.
    """
    previous, session_key = request.user, request.session.session_key
    if previous == player:
        # A guest who signs up has a new password, for which Django would empty their session.
        update_session_auth_hash(request, player)
    csrf_secret = request.META.get("CSRF_COOKIE")
    login(request, player)
    # The new session key is made only on saving.
    request.session.save()
    if csrf_secret:
        # A new secret would invalidate the forms in every other tab. Someone who knew the old one still
        # cannot post with it from another site, because the Origin header is checked too.
        request.META["CSRF_COOKIE"] = csrf_secret
    request.made_guest = player.is_guest  # type: ignore[attr-defined]  # for accounts.repeats
    if isinstance(previous, Player):
        login_replaced.send(Player, previous=previous, player=player, session_key=session_key)


@transaction.atomic
def log_out_others(request: HttpRequest, player: Player) -> None:
    """End the visitor's other logins. The session gets a new key, so a copy of its cookie ends too."""
    # Of two browsers that do this at once, only one does, so that a guest is left with a login.
    unchanged = Player.objects.filter(pk=player.pk, login_version=player.login_version)
    if not unchanged.update(login_version=player.login_version + 1):
        return
    player.refresh_from_db(fields=["login_version", "last_login"])
    transfer.spend(player)
    update_session_auth_hash(request, player)
    request.session.save()
    other_logins_ended.send(Player, request=request, user=player)


def drop_sessions_of_the_deleted(since: datetime) -> None:
    """Delete the sessions saved since then whose player is gone. Each must be decoded to find its player."""
    saved = Session.objects.filter(expire_date__gte=since + timedelta(seconds=settings.SESSION_COOKIE_AGE))
    last = ""
    while sessions := list(saved.filter(pk__gt=last).order_by("pk")[:BATCH]):
        last = sessions[-1].pk
        owners = {session.pk: int(session.get_decoded().get(SESSION_KEY, 0)) for session in sessions}
        living = Player.objects.filter(pk__in=owners.values(), deleted_at=None)
        kept = {0, *living.values_list("pk", flat=True)}
        Session.objects.filter(pk__in=[key for key, owner in owners.items() if owner not in kept]).delete()
