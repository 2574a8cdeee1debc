from datetime import datetime, timedelta
from hashlib import sha256
from typing import TYPE_CHECKING, Any

from django.contrib.humanize.templatetags.humanize import apnumber
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engine import Rules
from games.league.models.club import ABOUT_LENGTH, TITLE_LENGTH, Club
from games.models.match import stored_rules
from games.models.outage import LONG_OUTAGE, outages_since, time_lost_since

if TYPE_CHECKING:
    from games.league.formats.base import Format

USUAL_FORMAT = "league"
GAMES = range(1, 8)
SEATS = range(2, 5)
CAP_MINUTES = range(1, 181)
PLACE_LENGTH = 120
NOTE_LENGTH = 500
LONGEST_PAUSE = timedelta(hours=2)
# Nothing caps a game in a hall, so these are what is allowed for one.
HALL_GAME = timedelta(minutes=40)
HALL_SETTLING_IN = timedelta(minutes=30)


class EventPlan(models.Model):
    """What an organiser chooses for a night, other than when it is."""

    class OpenTo(models.TextChoices):
        MEMBERS = "members", "All members"
        TOP = "top", "The season’s top few"
        PICKED = "picked", "Those I pick"

    name = models.CharField(max_length=TITLE_LENGTH)
    # A key of `formats.FORMATS`.
    format = models.CharField(max_length=12, default=USUAL_FORMAT)
    open_to = models.CharField("who may enter", max_length=8, choices=OpenTo, default=OpenTo.MEMBERS)
    top = models.PositiveSmallIntegerField(
        default=8, help_text="How many, if it is for the season’s top few."
    )
    options = models.JSONField(help_text="The preset and every option.")
    timer = models.PositiveSmallIntegerField(default=15)
    games = models.PositiveSmallIntegerField(default=3)
    seats = models.PositiveSmallIntegerField("most seats a table", default=4)
    cap = models.PositiveSmallIntegerField("time cap in minutes", default=20)
    bots = models.BooleanField("fill with bots", default=False)
    in_hall = models.BooleanField("in a hall", default=False, help_text="With real cards, and not online.")
    place = models.CharField(max_length=PLACE_LENGTH, blank=True)
    note = models.CharField(max_length=NOTE_LENGTH, blank=True, help_text="From its organiser.")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> Rules:
        return stored_rules(self.options)

    def plan(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in EventPlan._meta.fields}


class Series(EventPlan):
    """An event that repeats every week. A later night becomes an Event once it is next, or is changed."""

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="series")
    night = models.DateField(help_text="The day of its next night, even if that one has been moved.")
    week = models.PositiveIntegerField(default=0, editable=False, help_text="The number of that night.")
    at = models.TimeField(help_text="On the club's clocks.")
    unattended = models.PositiveSmallIntegerField(default=0, help_text="Nights in a row that nobody came to.")
    paused = models.BooleanField(default=False, help_text="It has no next night until it is resumed.")
    # Its nights' own revisions start from these.
    revision = models.PositiveIntegerField(default=0, editable=False)
    revised_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name_plural = "series"


class SiteZone(models.Model):
    """One row: the zone in which the nights of clubs with none of their own were scheduled."""

    name = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.name


class ShownEvents(models.Manager["Event"]):
    def get_queryset(self) -> models.QuerySet["Event"]:
        return super().get_queryset().filter(hidden=False)


class Event(EventPlan):
    """One night."""

    class State(models.TextChoices):
        SCHEDULED = "scheduled"
        WAITING = "waiting"  # for enough players to seat a game
        PLAYING = "playing"
        BREAK = "break"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    RUNNING = (State.WAITING, State.PLAYING, State.BREAK)
    OVER = (State.FINISHED, State.CANCELLED)

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="events", db_index=False)
    series = models.ForeignKey(
        Series, null=True, editable=False, on_delete=models.SET_NULL, related_name="events"
    )
    # The season whose table seeds it, if that is not simply the one that holds its day.
    held_for = models.ForeignKey(
        "Season", null=True, editable=False, on_delete=models.SET_NULL, related_name="finals"
    )
    # Its number in the series, which it keeps however it is moved.
    week = models.PositiveIntegerField(default=0, editable=False)
    # As scheduled: starting early changes neither. The day is the club's, and decides the season.
    starts_at = models.DateTimeField()
    day = models.DateField(editable=False)
    state = models.CharField(max_length=10, choices=State, default=State.SCHEDULED, editable=False)
    seated = models.PositiveSmallIntegerField("games seated", default=0, editable=False)
    # When this state began, and when it times out: the start, the time cap, the end of a wait or a break.
    since = models.DateTimeField(default=timezone.now, editable=False)
    deadline = models.DateTimeField(editable=False)
    # When the sweep must next look at it.
    due_at = models.DateTimeField(null=True, editable=False)
    # The end of the last long outage that the sweep has acted on.
    resumed_at = models.DateTimeField(null=True, editable=False)
    paused_at = models.DateTimeField(null=True, editable=False)
    # It has been paused or resumed, and its matches' logs may not all say so yet.
    tables_behind = models.BooleanField(default=False, editable=False)
    # When its last long pause ended.
    woken_at = models.DateTimeField(null=True, editable=False)
    # When an organiser last made it go on after it had ended.
    reopened_at = models.DateTimeField(null=True, editable=False)
    # For its calendar file: how often it has been changed, and when last.
    revision = models.PositiveIntegerField(default=0, editable=False)
    revised_at = models.DateTimeField(default=timezone.now, editable=False)
    # Its name in calendars, if they listed it before it was stored.
    uid = models.CharField(max_length=40, blank=True, editable=False)
    # The time, place or kind that it had before an organiser changed them (notices/changes.py).
    was = models.JSONField(default=dict, editable=False)
    # Until when the club's page says that it was changed or cancelled.
    notice_until = models.DateTimeField(null=True, editable=False)
    reminded = models.BooleanField(default=False, editable=False)
    # When open pages were last refreshed, and whether a change waits for the next batch (updates.py).
    shown_at = models.DateTimeField(default=timezone.now, editable=False)
    unshown = models.BooleanField(default=False, editable=False)
    end_reason = models.CharField(
        max_length=ABOUT_LENGTH, blank=True, editable=False, help_text="Why it ended early."
    )
    # It only holds results that an import is staging, or has replaced. Merges reach them by their entrants.
    hidden = models.BooleanField(default=False, editable=False)

    objects = ShownEvents()
    with_hidden = models.Manager["Event"]()

    class Meta:
        indexes = [
            models.Index(name="due_events", fields=["due_at"], condition=models.Q(due_at__isnull=False)),
            models.Index(name="club_events", fields=["club", "state", "starts_at"]),
        ]

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.pk])

    def revise(self) -> None:
        """Count a change that calendars and open forms must notice. The caller saves the event."""
        self.revision, self.revised_at = self.revision + 1, timezone.now()

    @property
    def played_as(self) -> "Format":
        # Formats read these models, so they are imported late.
        from games.league.formats import FORMATS

        return FORMATS[self.format](self)

    @property
    def format_label(self) -> str:
        """For lists and shared text, where an event is a league night unless it says otherwise."""
        return "" if self.format == USUAL_FORMAT else self.played_as.name

    def fit_format(self) -> None:
        """Set the parts of its plan that its format leaves no choice in."""
        for name, value in self.played_as.fixes.items():
            setattr(self, name, value)

    @property
    def set_games(self) -> int | None:
        """How many games it has, unless its format plays on to a winner."""
        return self.games if "games" in self.played_as.asks else None

    @property
    def limited(self) -> bool:
        """Whether it is for only some of the members."""
        return "open_to" in self.played_as.asks and self.open_to != self.OpenTo.MEMBERS

    @property
    def picked(self) -> bool:
        return self.limited and self.open_to == self.OpenTo.PICKED

    @property
    def who_may_enter(self) -> str:
        if not self.limited:
            return "It is open to all members."
        who = "those whom an organiser picks" if self.picked else f"the season’s top {apnumber(self.top)}"
        return f"This {self.played_as.name.lower()} is for {who}."

    @property
    def running(self) -> bool:
        return self.state in self.RUNNING

    @property
    def over(self) -> bool:
        return self.state in self.OVER

    @property
    def paused(self) -> bool:
        return self.running and self.paused_at is not None

    @property
    def pause_ends_at(self) -> datetime | None:
        """When it ends, unless it is resumed first."""
        return self.paused_at + LONGEST_PAUSE if self.running and self.paused_at else None

    @property
    def games_to_come(self) -> bool:
        return not self.over and self.played_as.games_to_come

    @property
    def decided(self) -> bool:
        """Whether a changed result has ended it between games."""
        played_as = self.played_as
        return not played_as.games_to_come and bool(played_as.winners())

    @property
    def takes_entries(self) -> bool:
        return not (self.over or self.played_as.why_closed)

    def runs_out_at(self) -> datetime:
        """The deadline, extended by any outage and by the time that tables then waited for their players."""
        if not self.running:
            return self.deadline
        if self.paused_at:
            return self.deadline + (timezone.now() - self.paused_at)
        outages = outages_since(self.since) if self.state == self.State.PLAYING else []
        tables = self.tables.filter(game=self.seated)
        waits = (tables.wait_after(one.ended) for one in outages if one.ended - one.began >= LONG_OUTAGE)
        return self.deadline + time_lost_since(self.since) + sum(waits, timedelta())

    @property
    def length(self) -> timedelta:
        """The time to allow for it. Online, that is for every game to reach the cap."""
        games = self.played_as.likely_games
        if self.in_hall:
            return HALL_SETTLING_IN + games * HALL_GAME
        return timedelta(minutes=games * (self.cap + 1))

    def overlaps(self, other: "Event") -> bool:
        starts = [min(one.starts_at, one.since) if one.running else one.starts_at for one in (self, other)]
        return starts[0] < starts[1] + other.length and starts[1] < starts[0] + self.length

    @property
    def fingerprint(self) -> str:
        """An organiser's button carries it, so that a tap on a stale page is refused."""
        shown = (self.starts_at.timestamp(), self.series_id, self.seated, self.revision)
        return sha256(repr(shown).encode()).hexdigest()[:16]

    @property
    def topic(self) -> str:
        return f"event-{self.pk}"

    @property
    def start_alert(self) -> str:
        """The key of the alert that it is about to start. An event that is moved has a new one."""
        return f"{self.topic}-{self.starts_at.timestamp():.0f}"
