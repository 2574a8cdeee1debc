"""Telling players that an organiser changed their results, and where they can read why."""

from collections.abc import Iterable

from django.urls import reverse

from accounts.models import Player
from games.league.models import Event, EventTable, Season
from games.live.messaging import notes


def list_path(contest: Event | Season) -> str:
    return reverse(f"{contest._meta.model_name}_corrections", args=[contest.pk])


def games_path(table: EventTable) -> str:
    return reverse("event_games", args=[table.event_id], query={"game": table.game})


def tell(player_ids: Iterable[int], by: Player, contest: Event | Season, what: str) -> None:
    """The note names nobody, so it need not change when an account is deleted."""
    members = contest.club.members.filter(player__in=set(player_ids) - {by.pk}, left_at=None)
    if told := list(members.values_list("player", flat=True)):
        notes.leave(told, f"{contest.name}: {what}.", list_path(contest))
