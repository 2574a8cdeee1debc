"""Notes: plain text that waits, as an alert, until its player has read it."""

from collections import Counter
from collections.abc import Collection, Iterator
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.template.loader import render_to_string
from django.utils import timezone

from accounts.models import Player
from games.live.messaging import alerts
from games.models import Block, Note

KEPT = timedelta(days=180)
# The rest follow as these are read.
SHOWN_AT_ONCE = 2


def leave(
    player_ids: Collection[int], text: str, path: str = "", about: Player | None = None, key: str = ""
) -> None:
    """Call it inside your own transaction. It replaces an unread note that says the same, or has its `key`.

    A note `about` a player is deleted with them, and hidden from anyone who has blocked them.
    """
    same = Q(key=key) if key else Q(text=text, path=path)
    Note.objects.filter(same, player__in=player_ids).delete()
    Note.objects.bulk_create(
        Note(player_id=pk, text=text, path=path, about=about, key=key) for pk in player_ids
    )
    alerts.changed(player_ids)


def mark_read(note: Note) -> None:
    note.delete()
    alerts.changed([note.player_id])


@alerts.register
def unread(player_ids: Collection[int]) -> Iterator[tuple[int, alerts.Alert]]:
    blocked = Block.objects.filter(player=OuterRef("player"), blocked=OuterRef("about"))
    shown: Counter[int] = Counter()
    for note in Note.objects.filter(~Exists(blocked), player__in=player_ids).order_by("-pk"):
        shown[note.player_id] += 1
        if shown[note.player_id] <= SHOWN_AT_ONCE:
            html = render_to_string("web/note.html", {"note": note})
            yield note.player_id, alerts.Alert(note.alert_key, html)


def drop_old() -> None:
    Note.objects.filter(left_at__lt=timezone.now() - KEPT).delete()
