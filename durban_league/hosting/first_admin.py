"""The link that makes a site's first admin. It is in the database, so that every worker knows it."""

import secrets
from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from accounts.models import Player
from durban_league.hosting.models import SetupLink

TOKEN_BYTES = 24


def admins() -> QuerySet[Player]:
    return Player.objects.filter(is_staff=True, is_superuser=True, is_active=True, deleted_at=None)


def offer_link() -> str:
    """The link's path, which stays the same until it is used. Empty if the site has an admin."""
    if admins().exists():
        SetupLink.objects.all().delete()
        return ""
    link, _ = SetupLink.objects.get_or_create(pk=1, defaults={"token": secrets.token_urlsafe(TOKEN_BYTES)})
    return reverse("setup", args=[link.token])


def link_works(token: str) -> bool:
    link = SetupLink.objects.first()
    return link is not None and constant_time_compare(link.token, token) and not admins().exists()


def use_link(token: str, name: str, password: str) -> Player | None:
    """The new admin, or None if someone else was first. If the name is taken, the link is not spent."""
    admin = Player(username=name, is_staff=True, is_superuser=True)
    # Hashing is slow, so it comes before the write lock.
    admin.set_password(password)
    with transaction.atomic():
        # Of two requests that race, only one deletes the row.
        deleted, _ = SetupLink.objects.filter(token=token).delete()
        if not deleted:
            return None
        admin.save()
    return admin


def end_link_if_admin(instance: Player, update_fields: Collection[str] | None, **_: object) -> None:
    """After `createsuperuser`, the unused link must not work again when that admin goes."""
    if instance.is_superuser and instance.is_staff and instance.is_active and update_fields is None:
        SetupLink.objects.all().delete()
