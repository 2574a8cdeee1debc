"""Every change to a club, its events or its seasons takes the club's row lock.

Locks are taken in one order: a room's, the ledger's, then a club's. So code that holds a club's lock must
not end a match or change a room, or it could deadlock.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import Model

from accounts.models import Player
from games.league.models import Club
from games.refusals import NotAllowed, Refused


@contextmanager
def changing(club: Club, *rows: Model) -> Iterator[None]:
    """Open a transaction, lock the club, and reload it and these rows of it."""
    with transaction.atomic():
        club.refresh_from_db(from_queryset=Club.objects.select_for_update(no_key=True))
        for row in rows:
            try:
                row.refresh_from_db()
            except ObjectDoesNotExist as error:
                raise Refused(f"That {row._meta.verbose_name} is gone.") from error
            if hasattr(row, "club_id"):
                row.club = club  # type: ignore[attr-defined]
        yield


@contextmanager
def organising(club: Club, by: Player, *rows: Model) -> Iterator[None]:
    with changing(club, *rows):
        if not club.run_by(by):
            raise NotAllowed("Only an organiser can do that.")
        check_active(club)
        yield


def check_active(club: Club) -> None:
    if club.archived_at:
        raise Refused("This club is archived.")
