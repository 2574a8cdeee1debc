import secrets
import unicodedata
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models

NAME_LENGTH = 20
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


def name_key(name: str) -> str:
    """Names with the same key are one name. It is stored because SQLite folds only ASCII case."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def any_avatar() -> str:
    return secrets.choice(AVATARS)


class Player(AbstractUser):
    """A person: signed up, or a guest known only by their session. Bots are not players."""

    class SortBy(models.TextChoices):
        SUIT = "suit"
        RANK = "rank"

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    name_key = models.CharField(max_length=450, unique=True, editable=False)
    is_guest = models.BooleanField(default=False)
    nickname = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="What a guest is called.")
    avatar = models.CharField(
        max_length=20, choices=[(key, key.title()) for key in AVATARS], default=any_avatar
    )
    deleted_at = models.DateTimeField(null=True, blank=True, editable=False)

    four_colour = models.BooleanField("four-colour deck", default=False)
    sound = models.BooleanField(default=True)
    show_reactions = models.BooleanField(default=True)
    call_reminder = models.BooleanField(default=True)
    call_taught = models.BooleanField(default=False, editable=False)
    sort_by = models.CharField("sort my hand by", max_length=4, choices=SortBy, default=SortBy.SUIT)

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = name_key(self.username)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [*kwargs["update_fields"], "name_key"]
        super().save(*args, **kwargs)

    @property
    def name(self) -> str:
        """What other people see. Pages mark a guest's as a guest's, since nicknames are not unique."""
        if self.deleted_at:
            return "Deleted player"
        return (self.nickname or f"Guest {self.pk}") if self.is_guest else self.username

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name
