"""What live play does when a match ends, is counted or is voided."""

from functools import partial

from django.db import transaction
from django.dispatch import receiver

from games.live.api import room_changed
from games.live.worker.hub import Hub
from games.models import Match
from games.signals import match_counted, match_ended, match_voided
from games.standings import count_match


@receiver(match_ended)
def count(match_id: int, **_: object) -> None:
    """A worker counts after the commit, so that no table waits for it. A command counts at once."""
    if hub := Hub.running:
        transaction.on_commit(partial(hub.loop.call_soon_threadsafe, hub.count, match_id))
    else:
        count_match(match_id)


@receiver([match_counted, match_voided])
def show_result(match: Match, **_: object) -> None:
    # After the commit, since a room's lock must never be taken while holding the ledger's.
    transaction.on_commit(partial(room_changed, match.room_id))
