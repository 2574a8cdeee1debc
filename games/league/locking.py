"""Every change to a club, its events or its seasons takes the club's row lock.

Counting a match takes it after the room's and the ledger's, so nothing here may end a match, or change a
room that others can see, while it holds the lock.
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
    """A transaction in which the club, and these rows of it, are up to date and nobody else's to change."""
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
