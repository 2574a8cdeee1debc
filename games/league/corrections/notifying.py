"""Notes: to players whose results an organiser changed, and to organisers who have one to settle."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.urls import reverse

from accounts.models import Player
from games.league.models import Event, EventTable, Season
from games.live.messaging import notes
from games.models import Note

DISPUTE_KEY = "dispute-"


def list_path(contest: Event | Season) -> str:
    return reverse(f"{contest._meta.model_name}_corrections", args=[contest.pk])


def games_path(table: EventTable) -> str:
    return reverse("event_games", args=[table.event_id], query={"game": table.game})


def ask_organisers(table: EventTable, sender: Player) -> None:
    others = [pk for pk in table.event.club.organiser_ids() if pk != sender.pk]
    text = f"{table.event.name}: a result for {str(table).lower()} waits for an organiser."
    notes.leave(others, text, list_path(table.event), key=_dispute_key(table))


def stop_asking(table: EventTable) -> None:
    organisers = table.event.club.organiser_ids()
    for note in Note.objects.filter(player__in=organisers, key=_dispute_key(table)):
        notes.mark_read(note)


def dispute_notes(event: Event, organiser: Player) -> QuerySet[Note]:
    return Note.objects.filter(player=organiser, path=list_path(event), key__startswith=DISPUTE_KEY)


def _dispute_key(table: EventTable) -> str:
    return f"{DISPUTE_KEY}{table.pk}"


def tell(player_ids: Iterable[int], by: Player, contest: Event | Season, what: str) -> None:
    """The note names nobody, so it need not change when an account is deleted."""
    members = contest.club.members.filter(player__in=set(player_ids) - {by.pk}, left_at=None)
    if told := list(members.values_list("player", flat=True)):
        notes.leave(told, f"{contest.name}: {what}.", list_path(contest))
