import secrets
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.validators import RegexValidator
from django.db import models
from django.http import HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.spelling import name_key

NAME_LENGTH = 20
# For a name that somebody else gives, such as one from a club's spreadsheet.
FULL_NAME_LENGTH = 40
# How the username begins of a guest whom somebody else named. Nobody can choose one that is as long.
LISTED = "listed-"
AVATARS = (
    "sun",
    "wave",
    "palm",
    "shell",
    "fish",
    "crab",
    "star",
    "moon",
    "anchor",
    "lighthouse",
    "chilli",
    "protea",
)
# The avatar of a deleted player.
NO_AVATAR = "nobody"
# The fields that other people's pages show. Change them with `save`, whose signal updates those pages.
SHOWN_TO_OTHERS = frozenset({"username", "nickname", "is_guest", "avatar", "deleted_at"})
NO_RECOVERY_CODE = {
    "recovery_hash": "",
    "recovery_seed": "",
    "recovery_made_at": None,
    "offer_recovery": True,
}


def any_avatar() -> str:
    return secrets.choice(AVATARS)


class PlayerManager(UserManager["Player"]):
    def named(self, typed: str) -> "Player | None":
        """The player whose name this is, however it was typed."""
        # PostgreSQL refuses even to look for a NUL.
        return None if "\0" in (key := name_key(typed)) else self.filter(name_key=key).first()

    def get_by_natural_key(self, username: str | None) -> "Player":
        if player := self.named(username or ""):
            return player
        raise Player.DoesNotExist


class Player(AbstractUser):
    """A person: signed up, or a guest known only by their session. Bots are not players."""

    class SortBy(models.TextChoices):
        SUIT = "suit"
        RANK = "rank"

    class BotPace(models.TextChoices):
        RELAXED = "relaxed"
        NORMAL = "normal"
        FAST = "fast"

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    # Names that people choose follow accounts.names; guests and deleted players get longer, random ones.
    username = models.CharField(
        "name",
        max_length=150,
        unique=True,
        validators=[RegexValidator("/", "A name can't have a /.", inverse_match=True)],
    )
    name_key = models.CharField(max_length=450, unique=True, editable=False)
    is_guest = models.BooleanField(default=False)
    nickname = models.CharField(max_length=FULL_NAME_LENGTH, blank=True, help_text="What a guest is called.")
    avatar = models.CharField(
        max_length=20, choices=[(key, key.title()) for key in AVATARS], default=any_avatar
    )
    # For someone who began as a guest, it is later than `date_joined`.
    signed_up_at = models.DateTimeField(null=True, blank=True, editable=False, db_index=True)
    deleted_at = models.DateTimeField(null=True, blank=True, editable=False)
    # The player whom this guest logged in as. Never a guest who was merged in turn, so there are no chains.
    merged_into = models.ForeignKey(
        "self", null=True, blank=True, editable=False, on_delete=models.SET_NULL, related_name="merged_guests"
    )
    seen_at = models.DateTimeField("last seen", null=True, blank=True, editable=False, db_index=True)
    # Logging out other browsers raises it, which ends every session that holds the earlier one.
    login_version = models.PositiveIntegerField(default=0, editable=False)

    # See accounts.recovery.codes. The seed is kept only until the player puts the code away.
    recovery_hash = models.CharField(max_length=64, blank=True, editable=False)
    recovery_seed = models.CharField(max_length=32, blank=True, editable=False)
    recovery_made_at = models.DateTimeField(null=True, blank=True, editable=False)
    offer_recovery = models.BooleanField(default=True, editable=False)

    four_colour = models.BooleanField("four-colour deck", default=False)
    sound = models.BooleanField(default=True)
    show_reactions = models.BooleanField(default=True)
    call_reminder = models.BooleanField(default=True)
    forced_moves = models.BooleanField(default=False)
    call_taught = models.BooleanField(default=False, editable=False)
    sort_by = models.CharField("sort my hand by", max_length=4, choices=SortBy, default=SortBy.SUIT)
    bot_pace = models.CharField("the bots’ pace", max_length=7, choices=BotPace, default=BotPace.NORMAL)

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        indexes = [
            models.Index(name="player_email", fields=["email"]),
            models.Index(name="banned_players", fields=["id"], condition=models.Q(is_active=False)),
            models.Index(name="staff_players", fields=["id"], condition=models.Q(is_staff=True)),
        ]
        permissions = [("ban_player", "Can ban and unban player")]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = name_key(self.username)
        self.email = self.email.lower()
        if not (self.is_guest or self.signed_up_at or self.deleted_at):
            self.signed_up_at = self.date_joined if self._state.adding else timezone.now()
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [*kwargs["update_fields"], "name_key"]
        if self.has_new_password:
            # Whoever stole the old password may have made the code.
            for name, value in NO_RECOVERY_CODE.items():
                setattr(self, name, value)
            if kwargs.get("update_fields"):
                kwargs["update_fields"] = [*kwargs["update_fields"], *NO_RECOVERY_CODE]
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    def get_session_auth_hash(self) -> str:
        usual = super().get_session_auth_hash()
        if not self.login_version:
            return usual
        return salted_hmac("accounts.models", f"{usual} {self.login_version}", algorithm="sha256").hexdigest()

    @property
    def has_new_password(self) -> bool:
        """True until the save is done. Django's rehashing of the same password does not count."""
        return getattr(self, "_password", None) is not None

    @property
    def has_profile(self) -> bool:
        """Signed up, and neither banned nor deleted: such players have a profile and a place on boards."""
        return self.is_active and not self.is_guest

    @property
    def is_listed(self) -> bool:
        """A name on somebody's list: a guest that no browser is logged in as."""
        return self.is_guest and self.username.startswith(LISTED)

    @property
    def name(self) -> str:
        """What other people see. Pages mark a guest's as a guest's, since nicknames are not unique."""
        if self.deleted_at:
            return "Deleted player"
        return (self.nickname or f"Guest {self.pk}") if self.is_guest else self.username

    def lock(self) -> None:
        """Lock the row until the transaction ends. FOR NO KEY UPDATE does not block foreign keys to it."""
        Player.objects.select_for_update(no_key=True).get(pk=self.pk)

    get_full_name = get_short_name = __str__


class FormerName(models.Model):
    """A name that staff took from a player. It still logs them in, and they cannot choose it again."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=150)
    name_key = models.CharField(max_length=450, db_index=True)


class Submission(models.Model):
    """A form that a browser sent lately, and its answer (accounts.repeats)."""

    SESSION_KEY_LENGTH = 40

    # Digests of the browser's secret, the form's idempotency key, and the request's path and fields.
    browser = models.CharField(max_length=64, db_index=True)
    form = models.CharField(max_length=64)
    asked = models.CharField(max_length=64)
    at = models.DateTimeField(auto_now_add=True, db_index=True)
    session_before = models.CharField(max_length=SESSION_KEY_LENGTH)
    session_after = models.CharField(max_length=SESSION_KEY_LENGTH)
    made_guest = models.BooleanField(default=False)

    status = models.PositiveSmallIntegerField(null=True, help_text="Empty while it is being answered.")
    headers = models.JSONField(default=dict)
    cookies = models.JSONField(default=list)
    content = models.BinaryField(default=b"")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_submission_at_a_time", fields=["browser"], condition=models.Q(status=None)
            )
        ]

    def keep(self, response: HttpResponse) -> None:
        self.status, self.headers, self.content = response.status_code, {**response.headers}, response.content
        self.cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        self.save()

    def answer(self) -> HttpResponse:
        response = HttpResponse(bytes(self.content), status=self.status, headers=self.headers)
        for cookie in self.cookies:
            response.cookies.load(cookie)
        return response
