"""A subscription follows its browser's login, and a confirmation ends with its address."""

from collections.abc import Collection

from allauth.account.signals import password_changed
from django.conf import settings
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models import Q
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Player
from games.notify.models import Mailbox, Subscription
from games.notify.subscriptions import session_key


def _key_sent(request: HttpRequest) -> str:
    """From the cookie, because the session has a new key by now, or none."""
    return request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")


@receiver([user_logged_in, password_changed])
def login_renewed(request: HttpRequest, user: Player, **_: object) -> None:
    before = Subscription.objects.filter(session_key=_key_sent(request))
    if before.exists():
        # A guest who logs in becomes that account.
        same_person = before.filter(Q(player=user) | Q(player__is_guest=True))
        before.exclude(pk__in=same_person).delete()
        before.update(player=user, session_key=session_key(request))


@receiver(user_logged_out)
def logged_out(request: HttpRequest, **_: object) -> None:
    Subscription.objects.filter(session_key=_key_sent(request)).delete()


@receiver(post_save, sender=Player)
def saved(instance: Player, created: bool, update_fields: Collection[str] | None, **_: object) -> None:
    if not created and (update_fields is None or "email" in update_fields):
        Mailbox.objects.filter(player=instance).exclude(address=instance.email).delete()
