import secrets

from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.models import Match

ENDPOINT_LENGTH = 2000


class Medium(models.TextChoices):
    PUSH = "push", "Push"
    MAIL = "mail", "E-mail"


class OptIn(models.Model):
    """A player wants one kind of notification by one medium."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=10)
    medium = models.CharField(max_length=4, choices=Medium)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_opt_in", fields=["player", "kind", "medium"])]


class Subscription(models.Model):
    """Where one browser takes pushes. It lasts no longer than the login that made it."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    # Not a foreign key: Django replaces a session's row when a guest signs up or a password changes.
    session_key = models.CharField(max_length=40, db_index=True)
    endpoint = models.CharField(max_length=ENDPOINT_LENGTH, unique=True)
    # The browser's keys, under the names that it gives them.
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    created_at = models.DateTimeField(default=timezone.now)

    @property
    def service(self) -> str:
        return self.endpoint.split("/")[2]


def new_key() -> str:
    return secrets.token_hex(16)


class Mailbox(models.Model):
    """A player's present e-mail address, once they have asked for notifications there."""

    player = models.OneToOneField(Player, on_delete=models.CASCADE, related_name="+")
    address = models.EmailField()
    # The secret in the links that confirm and stop. It is shown nowhere but in mail to this address.
    key = models.CharField(max_length=32, unique=True, default=new_key)
    # Where links lead on a site that has no public address, since a job has no request to ask.
    origin = models.CharField(max_length=300)
    asked_at = models.DateTimeField(default=timezone.now)
    confirmed = models.BooleanField(default=False)
    stopped = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "mailboxes"


class Receipt(models.Model):
    """A notification has gone to one browser or mailbox, and must not go there again."""

    digest = models.CharField(max_length=64, primary_key=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)


class Reminder(models.Model):
    """When to remind whoever is on turn in a slow game. The next turn replaces it."""

    match = models.OneToOneField(Match, primary_key=True, on_delete=models.CASCADE, related_name="+")
    at = models.DateTimeField(db_index=True)
