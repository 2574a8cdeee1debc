"""A message queue in the database, from any process to open pages. A bulletin commits with its cause."""

from collections.abc import Collection, Iterable
from datetime import timedelta

from django.utils import timezone

from games.live.api import broadcast
from games.models.bulletin import Bulletin

KEPT = timedelta(minutes=1)


def post(*, topic: str = "", player_ids: Iterable[int] = (), html: str = "", not_on: str = "") -> None:
    Bulletin.objects.create(topic=topic, player_ids=list(player_ids), html=html, not_on=not_on)
    # This only saves time: every worker also polls once a second.
    broadcast("bulletin")


def read_new(known: Collection[int]) -> tuple[set[int], list[Bulletin]]:
    """All stored ids, and the bulletins not yet known. Ids can commit out of order, so a cursor won't do."""
    stored = set(Bulletin.objects.values_list("pk", flat=True))
    new = stored.difference(known)
    return stored, list(Bulletin.objects.filter(pk__in=new).order_by("pk")) if new else []


def drop_old() -> None:
    now = timezone.now()
    old = Bulletin.objects.exclude(posted_at__range=(now - KEPT, now + KEPT))
    if old.exists():
        old.delete()
