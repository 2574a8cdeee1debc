import secrets
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.engine import Rules
from games.models import Room

TITLE_LENGTH = 60
ABOUT_LENGTH = 200
NOTICE_LENGTH = 500
# When a night starts, if nobody has said.
USUAL_START = time(19)
# Staff who hold this are organisers of every club.
RUN_CLUBS = "league.change_club"


def new_invitation() -> str:
    return secrets.token_hex(8)


class Club(models.Model):
    slug = models.SlugField(unique=True, editable=False)
    name = models.CharField(max_length=TITLE_LENGTH)
    about = models.CharField(max_length=ABOUT_LENGTH, blank=True)
    time_zone = models.CharField(max_length=64, blank=True, help_text="Empty for the site's.")
    options = models.JSONField(help_text="The preset and every option of its usual table.")
    timer = models.PositiveSmallIntegerField(default=15)
    open = models.BooleanField(default=False, help_text="Listed, and anyone may look and join.")
    invitation = models.CharField(max_length=16, unique=True, default=new_invitation, editable=False)
    notice = models.CharField(max_length=NOTICE_LENGTH, blank=True, help_text="Pinned to its page.")
    # The secret of the read-only link to its tables, while that is turned on.
    tables_secret = models.CharField(max_length=32, null=True, blank=True, unique=True, editable=False)
    founder = models.ForeignKey(
        Player, null=True, editable=False, on_delete=models.SET_NULL, related_name="+"
    )
    of_the_site = models.BooleanField(default=False, editable=False)
    member_count = models.PositiveIntegerField("members", default=0, editable=False)
    founded_at = models.DateTimeField(default=timezone.now, editable=False)
    archived_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        indexes = [
            models.Index(
                name="open_clubs",
                fields=["-of_the_site", "-member_count", "id"],
                condition=models.Q(open=True, archived_at=None),
            )
        ]
        constraints = [
            models.UniqueConstraint(
                name="one_club_of_the_site", fields=["of_the_site"], condition=models.Q(of_the_site=True)
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.slug])

    @property
    def rules(self) -> Rules:
        return Rules.from_options(self.options)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or settings.TIME_ZONE)

    @property
    def topic(self) -> str:
        """Published when anything on the club's page changes."""
        return f"club-{self.pk}"

    @property
    def names_topic(self) -> str:
        """Published when the club's settings or a member's name change. Its events' pages follow it too."""
        return f"club-{self.pk}-names"

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def moment(self, day: date, at: time = time.min) -> datetime:
        """This day and time in the club's zone, as UTC so that arithmetic is not upset by daylight saving."""
        return datetime.combine(day, at, self.zone).astimezone(ZoneInfo("UTC"))

    def member(self, player: Player | None) -> "Member | None":
        return self.members.filter(player=player, left_at=None).first() if player else None

    def organiser_ids(self) -> list[int]:
        return list(self.members.filter(organiser=True, left_at=None).values_list("player", flat=True))

    def shown_to(self, player: Player | None) -> bool:
        return self.open or bool(player and (self.member(player) or runs_clubs(player)))

    def run_by(self, player: Player | None) -> bool:
        member = self.member(player)
        return bool(member and member.organiser) or runs_clubs(player)


def runs_clubs(player: Player | None) -> bool:
    return player is not None and player.is_staff and player.has_perm(RUN_CLUBS)


class Member(models.Model):
    """Someone who is in a club, or was."""

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    organiser = models.BooleanField(default=False)
    listed = models.BooleanField(default=False, help_text="Known by name alone, with no browser.")
    joined_at = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(null=True, blank=True)
    removed = models.BooleanField(default=False, help_text="They cannot rejoin until an organiser allows it.")

    class Meta:
        indexes = [
            models.Index(name="member_list", fields=["club", "left_at", "-organiser", "joined_at"]),
        ]
        constraints = [models.UniqueConstraint(name="one_membership_a_club", fields=["club", "player"])]

    def __str__(self) -> str:
        return self.player.name

    @property
    def status(self) -> str:
        """A version for optimistic locking: a form sends it back, and is refused if it has changed."""
        return (
            f"{self.player_id}-{self.organiser:d}{self.removed:d}-{self.left_at and self.left_at.timestamp()}"
        )


class ClubTable(models.Model):
    """A room that a member opened for the club. It counts for no season."""

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="tables")
    room = models.OneToOneField(Room, on_delete=models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return self.room.code
