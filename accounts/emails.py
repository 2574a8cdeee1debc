"""A player has at most one e-mail address: to log in, to reset a password, and for notifications."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.models import Player

TAKEN = "Another account has that e-mail address."


def sends_mail() -> bool:
    """Without a mail server, mail is only printed."""
    return not settings.EMAIL_DELIVERY_BACKEND.endswith("console.EmailBackend")


def clean_email(email: str, player: Player | None = None) -> str:
    email = email.lower()
    others = Player.objects.exclude(pk=player.pk) if player else Player.objects.all()
    if email and others.filter(email=email).exists():
        raise ValidationError(TAKEN)
    return email


@transaction.atomic
def set_email(player: Player, email: str) -> None:
    player.email = email
    player.save(update_fields=["email"])
    # allauth's copy from the sign-up would keep the old address working.
    EmailAddress.objects.filter(user=player).delete()
