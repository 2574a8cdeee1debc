import secrets
from datetime import datetime, timedelta
from math import inf

from django.db import models
from django.db.models import OuterRef, Q, Subquery

from accounts.models import Player
from games.league.models.club import ABOUT_LENGTH
from games.league.models.entrant import Entrant
from games.league.models.event import Event
from games.league.points.scoring import Finish
from games.models import Entry, Match, Participant
from games.models.outage import WAIT_FOR_RETURN


def new_seating() -> str:
    return secrets.token_hex(6)


class Tables(models.QuerySet["EventTable"]):
    def undealt(self) -> "Tables":
        return self.filter(real_cards=False, match=None)

    def owing(self) -> "Tables":
        """Those with real cards and no result."""
        return self.filter(real_cards=True, entered_at=None)

    def void(self) -> "Tables":
        """As `EventTable.void`."""
        no_result = Q(entered_at=None) & (Q(real_cards=True, counted=True) | Q(match__aborted=True))
        return self.filter(~Q(voided_by=None) | Q(match__voided=True) | no_result)

    def wait_after(self, outage_ended: datetime) -> timedelta:
        """How long the last of their players took to return, up to WAIT_FOR_RETURN."""
        since = outage_ended.timestamp()
        own = Entry.objects.filter(
            match=OuterRef("table__match"),
            seat=OuterRef("participant__seat"),
            actor=Entry.Actor.PLAYER,
            at__gt=since,
        )
        seats = EventSeat.objects.filter(table__in=self)
        times = seats.values_list(Subquery(own.order_by("number").values("at")[:1]), "table__match__ended_at")
        back = (at or (ended_at.timestamp() if ended_at else inf) for at, ended_at in times)
        seconds = max(back, default=0) - since
        return timedelta(seconds=min(max(seconds, 0), WAIT_FOR_RETURN.total_seconds()))


class EventTable(models.Model):
    """One table of one game. Its result comes from a match or is typed, and is kept on its seats."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="tables", db_index=False)
    game = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    replays = models.PositiveSmallIntegerField(
        null=True, editable=False, help_text="The number of the void table that it plays again."
    )
    real_cards = models.BooleanField(default=False)
    # Replaced whenever its players change. A result names it, so that a late one lands on no other table.
    seating = models.CharField(max_length=12, default=new_seating, editable=False)
    match = models.OneToOneField(Match, null=True, on_delete=models.PROTECT, related_name="+")
    counted = models.BooleanField(default=False, help_text="The event no longer waits for its result.")
    # Set if its result was typed, which for a match means corrected.
    entered_by = models.ForeignKey(Player, null=True, on_delete=models.PROTECT, related_name="+")
    entered_at = models.DateTimeField(null=True)
    voided_by = models.ForeignKey(Player, null=True, on_delete=models.PROTECT, related_name="+")
    void_reason = models.CharField(
        max_length=ABOUT_LENGTH,
        blank=True,
        help_text="Give one to void the match for this event, and clear it to undo that. Everyone sees it.",
    )

    objects = Tables.as_manager()

    class Meta:
        verbose_name = "table"
        ordering = ["game", "number"]
        constraints = [
            models.UniqueConstraint(name="each_table_seated_once", fields=["event", "game", "number"])
        ]

    def __str__(self) -> str:
        return self.event.played_as.table_name(self)

    @property
    def void(self) -> bool:
        """It gives its players nothing: it was voided, or it ended with no result and none has been typed."""
        if self.voided_by_id or (self.match and self.match.voided):
            return True
        return not self.entered_at and (self.match.aborted if self.match else self.counted)

    def other_try(self) -> "EventTable | None":
        """Where a table was played again, any other of its tries that is not void."""
        first = self.replays or self.number
        tries = self.event.tables.filter(Q(number=first) | Q(replays=first), game=self.game).exclude(
            pk=self.pk
        )
        return next((table for table in tries.select_related("match") if not table.void), None)


class EventSeat(models.Model):
    table = models.ForeignKey(EventTable, on_delete=models.CASCADE, related_name="seats")
    entrant = models.ForeignKey(Entrant, on_delete=models.RESTRICT, related_name="seats")
    participant = models.OneToOneField(Participant, null=True, on_delete=models.PROTECT, related_name="+")
    side = models.PositiveSmallIntegerField(null=True, help_text="0 or 1, where they play as partners.")
    # Its result. There is no score where only places were typed.
    place = models.PositiveSmallIntegerField(null=True)
    score = models.PositiveIntegerField(null=True)
    points = models.PositiveSmallIntegerField(null=True)
    stayed = models.BooleanField(default=False, help_text="They finished the match without a stand-in.")

    def __str__(self) -> str:
        return str(self.entrant)

    @property
    def finish(self) -> Finish | None:
        return Finish(self.place, self.score) if self.place else None


class Bye(models.Model):
    """A game that an entrant sat out for points, because the tables were full."""

    entrant = models.ForeignKey(Entrant, on_delete=models.CASCADE, related_name="byes")
    game = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"Game {self.game}"
