import secrets
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engine import RECORD_FORMAT, Rules, seed_hash
from games.models.entry import Entry
from games.models.sitter import Sitter


def new_seed() -> str:
    return secrets.token_hex(32)


def new_slug() -> str:
    return secrets.token_hex(10)


class Match(models.Model):
    """All that is fixed at the deal. What happened since is in its entries."""

    # The id in addresses. It cannot be guessed, so a private match is for those who have its link.
    slug = models.CharField("id", max_length=20, unique=True, default=new_slug, editable=False)
    room = models.ForeignKey("Room", on_delete=models.PROTECT, related_name="matches")
    format = models.PositiveSmallIntegerField(default=RECORD_FORMAT)
    options = models.JSONField(help_text="The preset and every option.")
    # Secret until the match has ended.
    seed = models.CharField(max_length=64, default=new_seed, editable=False)
    timer = models.PositiveSmallIntegerField(null=True, blank=True)
    public = models.BooleanField(default=False)
    started_at = models.DateTimeField(default=timezone.now)
    # Both are written in the transaction of the last entry.
    ended_at = models.DateTimeField(null=True, blank=True)
    aborted = models.BooleanField(default=False)
    # The order in which ended matches were counted; none until then.
    sequence = models.PositiveBigIntegerField(null=True, blank=True, unique=True)

    class Meta:
        verbose_name_plural = "matches"
        constraints = [
            models.UniqueConstraint(
                name="one_live_match_a_room", fields=["room"], condition=models.Q(ended_at__isnull=True)
            )
        ]

    def __str__(self) -> str:
        return self.slug

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.slug])

    @property
    def rules(self) -> Rules:
        return Rules.from_options(self.options)

    @property
    def seed_hash(self) -> str:
        return seed_hash(self.seed)

    def record(self) -> dict[str, Any]:
        """The match record. It holds the seed, so a live match has none."""
        if self.ended_at is None:
            raise ValueError("A match has a record only once it has ended.")
        moves: list[str] = []
        events = []
        for kind, seat, payload in self.entries.values_list("kind", "seat", "payload"):
            if kind in Entry.RECORDED_EVENTS:
                events.append({"at": len(moves), "seat": seat, "kind": kind})
            elif kind == Entry.Kind.MOVE:
                moves.append(payload)
        return {
            "format": self.format,
            "rules": self.options,
            "players": [participant.name for participant in self.participants.select_related("player")],
            "seed": self.seed,
            "moves": moves,
            "events": events,
        }


class Participant(Sitter):
    """Who sat in a seat of a match, and how it went for them."""

    match = models.ForeignKey(Match, on_delete=models.CASCADE, related_name="participants")
    seat = models.PositiveSmallIntegerField()
    # Fixed at the deal.
    rated = models.BooleanField(default=False)
    # Written when the match is counted. An aborted match has no places.
    score = models.PositiveIntegerField(null=True, blank=True)
    place = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["seat"]
        constraints = [
            *Sitter.Meta.constraints,
            models.UniqueConstraint(name="one_participant_a_seat", fields=["match", "seat"]),
            models.UniqueConstraint(name="one_seat_a_player_a_match", fields=["match", "player"]),
        ]


class RoundScore(models.Model):
    """One seat's points for one round, written in the transaction of the round's last move."""

    match = models.ForeignKey(Match, on_delete=models.CASCADE, related_name="round_scores", db_index=False)
    round = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()
    points = models.PositiveIntegerField()
    went_out = models.BooleanField()

    class Meta:
        ordering = ["round", "seat"]
        constraints = [
            models.UniqueConstraint(name="one_score_a_seat_a_round", fields=["match", "round", "seat"])
        ]

    def __str__(self) -> str:
        return f"Round {self.round}, seat {self.seat}: {self.points}"
