"""A subscription follows its browser's login, and a confirmation ends when its address changes or fails."""

from collections.abc import Collection

from allauth.account.signals import password_changed
from django.conf import settings
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db import transaction
from django.db.models import Q
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.urls import reverse

from accounts.models import Player
from accounts.signals import other_logins_ended
from common.jobs.mail import mail_refused
from games.live.messaging import notes
from games.notify.models import Mailbox, Subscription
from games.notify.subscriptions import WANTED, session_key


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
        if before.update(player=user, session_key=session_key(request)):
            request.session[WANTED] = True


@receiver(other_logins_ended)
def others_logged_out(request: HttpRequest, user: Player, **_: object) -> None:
    login_renewed(request, user)
    Subscription.objects.filter(player=user).exclude(session_key=session_key(request)).delete()


@receiver(user_logged_out)
def logged_out(request: HttpRequest, **_: object) -> None:
    Subscription.objects.filter(session_key=_key_sent(request)).delete()


@receiver(post_save, sender=Player)
def saved(instance: Player, created: bool, update_fields: Collection[str] | None, **_: object) -> None:
    if not created and (update_fields is None or "email" in update_fields):
        Mailbox.objects.filter(player=instance).exclude(address=instance.email).delete()


@receiver(mail_refused)
@transaction.atomic
def refused(address: str, unknown: bool, **_: object) -> None:
    if unknown:
        Mailbox.objects.filter(address__iexact=address).update(confirmed=False)
        text = "Your e-mail address fails: its mail server says that it does not exist. Check it in Settings."
    else:
        text = (
            "An e-mail to your address was refused. Check the address in Settings, or tell the site’s host."
        )
    players = Player.objects.filter(email__iexact=address).values_list("pk", flat=True)
    notes.leave(list(players), text, reverse("settings"))
