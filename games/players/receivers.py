"""Updates open tables when a player or their login changes.

A socket keeps the login that it was opened with, so whatever ends a login closes its sockets.
"""

from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Player
from accounts.names import must_differ
from accounts.signals import guest_renamed, login_replaced, other_logins_ended
from games import live
from games.players.guests import merge_guest
from games.rooms.occupants import redraw_seats, tablemates

must_differ("at the same table", tablemates)


@receiver(guest_renamed)
def renamed(guest: Player, **_: object) -> None:
    # After the commit, or it could deadlock: the sender may hold one room's lock, and this takes more.
    transaction.on_commit(lambda: redraw_seats(guest))


@receiver(user_logged_out)
def logged_out(request: HttpRequest, user: Player | None, **_: object) -> None:
    if user is not None:
        session_key = request.session.session_key
        # Django ends the session only after this signal, and by then the socket could have reconnected.
        request.session.delete()
        live.close_sockets(user.pk, session_key)


@receiver(other_logins_ended)
def others_logged_out(user: Player, **_: object) -> None:
    # This browser's too, since they were opened with its old key. Its tables reload.
    live.close_sockets(user.pk)


@receiver(login_replaced)
def replaced(previous: Player, player: Player, session_key: str, **_: object) -> None:
    if previous == player:
        redraw_seats(player)
    elif previous.is_guest:
        merge_guest(previous, player)
    else:
        live.close_sockets(previous.pk, session_key)


@receiver(post_save, sender=Player)
def saved(instance: Player, created: bool, **_: object) -> None:
    if created:
        return
    # A new password ends every login but the one that set it.
    if instance.has_new_password or instance.deleted_at:
        live.close_sockets(instance.pk)
    elif not instance.is_active:
        live.show_ban(instance.pk)
