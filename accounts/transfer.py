"""A transfer token lets a guest be the same guest in another browser. Nothing is stored until it is used."""

from django.core import signing
from django.utils import timezone

from accounts.models import Player

MINUTES = 10

_signer = signing.TimestampSigner(salt="accounts.transfer")


def issue(guest: Player) -> str:
    return _signer.sign_object([guest.pk, str(guest.last_login)])


def holder(token: str) -> Player | None:
    """The guest whose token this is, unless it is forged, old or used."""
    try:
        pk, last_login = _signer.unsign_object(token, max_age=MINUTES * 60)
    except signing.BadSignature:
        return None
    guest = Player.objects.filter(pk=pk, is_guest=True, is_active=True, merged_into=None).first()
    return guest if guest and str(guest.last_login) == last_login else None


def spend(guest: Player) -> bool:
    """Invalidate every token that the guest has. Of two browsers that try at once, one succeeds."""
    return bool(
        Player.objects.filter(pk=guest.pk, last_login=guest.last_login).update(last_login=timezone.now())
    )
