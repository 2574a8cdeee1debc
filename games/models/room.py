import secrets
from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.engine import Rules, seed_hash
from games.models.match import new_seed, stored_rules
from games.models.sitter import Sitter
from games.models.source import Sourced
from games.models.time_control import DAY, TimeControl

# No 0, O, 1, I or L: codes are read aloud and typed on phones.
CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 6
# Long enough to switch to a chat app and send the invitation.
AWAY_AFTER = timedelta(minutes=2)
# The longest that a seat is kept while its player takes a lesson. The first takes about three minutes.
KEPT_FOR_A_LESSON = timedelta(minutes=10)
# A condition on rooms, or on matches.
IS_SLOW = models.Q(timer__gte=DAY)


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


class Room(Sourced):
    """Where people gather to play one match after another."""

    class Timer(models.IntegerChoices):
        FAST = 7, "Fast (7 s)"
        STANDARD = 15, "Standard (15 s)"
        HALF_A_MINUTE = 30, "Slow (30 s)"
        ONE_MINUTE = 60, "Very slow (60 s)"
        ONE_DAY = DAY, "A day"
        THREE_DAYS = 3 * DAY, "Three days"

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code, editable=False)
    creator = models.ForeignKey(Player, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    owner = models.ForeignKey(Player, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    removed = models.ManyToManyField(Player, blank=True, related_name="+")
    public = models.BooleanField(default=False)
    options = models.JSONField(help_text="The preset and every option.")
    size = models.PositiveSmallIntegerField("seats", default=4)
    timer = models.PositiveIntegerField(null=True, blank=True, choices=Timer, default=Timer.STANDARD)
    # The match being played or just finished; none while the room waits.
    match = models.OneToOneField("Match", null=True, blank=True, on_delete=models.PROTECT, related_name="+")
    # The next match's secret. It is drawn early, so that its hash can be shown before the deal (R24).
    seed = models.CharField(max_length=64, default=new_seed, editable=False)
    # The settings that the owner has changed since everyone was last ready.
    changed = models.JSONField(default=list, blank=True, editable=False)
    # Whoever last gave up a seat since the deal, so that the others can be told.
    last_leaver = models.ForeignKey(
        Player, null=True, blank=True, editable=False, on_delete=models.SET_NULL, related_name="+"
    )
    last_leaver_removed = models.BooleanField(default=False, editable=False)
    # When the owner pressed Start, if the match still waits for someone to come back.
    start_asked_at = models.DateTimeField(null=True, blank=True, editable=False)
    # Rises with every change that open pages should see (see live.room_changed).
    version = models.PositiveIntegerField(default=0, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    closed_at = models.DateTimeField(null=True, blank=True, editable=False)

    class Meta:
        indexes = [models.Index(name="open_rooms", fields=["id"], condition=models.Q(closed_at__isnull=True))]
        constraints = [
            models.CheckConstraint(
                name="public_tables_are_timed",
                condition=models.Q(public=False) | models.Q(timer__isnull=False),
            )
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])

    @property
    def rules(self) -> Rules:
        return stored_rules(self.options)

    @property
    def time_control(self) -> TimeControl:
        return TimeControl(self.timer)

    @property
    def seed_hash(self) -> str:
        return seed_hash(self.seed)

    @property
    def showing(self) -> str:
        """An id for the match on the room's page, or the next. Forms send it back as `shown`."""
        return self.match.slug if self.match else self.seed_hash[:20]

    @property
    def phase(self) -> str:
        """Derived, so that a match's last move never has to lock the room's row."""
        if self.closed_at:
            return "closed"
        if self.match is None:
            return "waiting"
        return "over" if self.match.ended_at else "playing"


class Side(models.IntegerChoices):
    """One of the two pairs in a partners' room. It says nothing of who leads."""

    ONE = 1, "Side 1"
    TWO = 2, "Side 2"


class Seat(Sitter):
    """A place in a room. Who sits where is drawn afresh for each match."""

    room = models.ForeignKey(Room, on_delete=models.CASCADE, related_name="seats")
    # None until it is chosen or drawn, and always where everyone plays for themselves.
    side = models.PositiveSmallIntegerField(null=True, blank=True, choices=Side, editable=False)
    # Agrees to play the next match on the room's present settings.
    ready = models.BooleanField(default=True)
    agreed_at = models.DateTimeField(default=timezone.now, editable=False)
    # The player's last tap in the room, until their page is seen to close.
    tapped_at = models.DateTimeField(null=True, blank=True, default=timezone.now, editable=False)
    seen_at = models.DateTimeField(default=timezone.now)
    # When this seat first inherited the room. Whoever had it first gets it back on returning.
    inherited_at = models.DateTimeField(null=True, blank=True)
    # Kept fresh while the table is on the player's screen (see live.presence).
    looked_at = models.DateTimeField(null=True, blank=True, editable=False)
    # When its player left the waiting room for a lesson, until they come back (see rooms.learning).
    learning_since = models.DateTimeField(null=True, blank=True, editable=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            *Sitter.Meta.constraints,
            models.UniqueConstraint(name="one_seat_a_player_a_room", fields=["room", "player"]),
        ]

    @property
    def away(self) -> bool:
        """Nobody is away from a slow match, where no page need be open."""
        unseen = self.player_id is not None and timezone.now() - self.seen_at > AWAY_AFTER
        return unseen and not self.room.time_control.slow

    @property
    def learning(self) -> bool:
        """Whether it is being kept for someone whose lesson is still open."""
        since = self.learning_since
        return since is not None and timezone.now() - since < KEPT_FOR_A_LESSON and not self.away
