"""Who is due at an event's next game, who of them is here, and who is ready."""

from functools import cached_property
from typing import NamedTuple

from django.db.models import Q, QuerySet

from accounts.models import Player
from games.league.events import attendance
from games.league.models import Entrant, Event
from games.players.hooks import HOOKS

FACES = 14


class Face(NamedTuple):
    entrant: Entrant
    here: bool


class Roll:
    """Each part is read when a page first shows it. During a game, most pages show none."""

    def __init__(self, event: Event) -> None:
        self._event = event

    @cached_property
    def entered(self) -> list[int]:
        return list(self._due().order_by("pk").values_list("pk", flat=True))

    @cached_property
    def here(self) -> dict[int, bool]:
        """Whether each is ready, by their id."""
        event = self._event
        here = self._due().filter(attendance.is_present(event), sitting_out=False)
        if not (event.reminded or event.in_hall):
            # Until the start is near, players who hide their presence are not shown as here.
            hiding = Q(*(hooks.hiding_presence() for hooks in HOOKS), _connector=Q.OR)
            here = here.exclude(player__in=Player.objects.filter(hiding))
        return {pk: ready_for > event.seated for pk, ready_for in here.values_list("pk", "ready_for")}

    @property
    def ready(self) -> int:
        return sum(self.here.values())

    @cached_property
    def faces(self) -> list[Face]:
        shown = sorted(self.entered, key=lambda pk: pk not in self.here)[:FACES]
        entrants = Entrant.objects.select_related("player").in_bulk(shown)
        return [Face(entrants[pk], pk in self.here) for pk in shown if pk in entrants]

    @property
    def more_faces(self) -> int:
        return max(0, len(self.entered) - FACES)

    def _due(self) -> QuerySet[Entrant]:
        event, played_as = self._event, self._event.played_as
        entered = event.entrants.filter(withdrawn=False)
        playing = event.state == Event.State.PLAYING
        return entered if playing else entered.filter(played_as.due_to_play(played_as.next_game))
