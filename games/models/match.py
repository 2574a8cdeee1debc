import json
import secrets
from functools import lru_cache
from itertools import groupby
from typing import Any, Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engine import Rules, seed_hash
from games.engine.record import NEWEST_FORMAT
from games.engine.sides import partner_of, side_of, sides_tied
from games.models.entry import Entry
from games.models.sitter import Sitter
from games.models.source import POLICIES, Sourced
from games.models.time_control import TimeControl


def new_seed() -> str:
    return secrets.token_hex(32)


def new_slug() -> str:
    return secrets.token_hex(10)


def stored_rules(options: dict[str, Any]) -> Rules:
    """Cached, since rules are slow to check and most tables have the same ones."""
    return _rules_from_json(json.dumps(options))


@lru_cache(256)
def _rules_from_json(options: str) -> Rules:
    return Rules.from_options(json.loads(options))


def _may_count(path: str) -> models.Q:
    practice = [policy.name for policy in POLICIES.values() if not policy.counts]
    standing = models.Q(**{f"{path}aborted": False, f"{path}voided": False})
    return standing & ~models.Q(**{f"{path}source__in": practice})


def _counting(path: str) -> models.Q:
    return _may_count(path) & models.Q(**{f"{path}sequence__isnull": False})


class MatchQuerySet(models.QuerySet["Match"]):
    def counting(self) -> Self:
        """The matches that count: finished and counted, and not aborted, void or played for practice."""
        return self.filter(_counting(""))


class ParticipantQuerySet(models.QuerySet["Participant"]):
    def counting(self) -> Self:
        """The seats of matches that count."""
        return self.filter(_counting("match__"))

    def counting_or_live(self) -> Self:
        """Those, and the seats of matches that are still to be counted."""
        return self.filter(_may_count("match__"))

    def without_partners(self) -> Self:
        # Earlier releases stored no such key, and `exclude` would drop their rows too.
        missing = models.Q(match__options__partners__isnull=True)
        return self.filter(missing | models.Q(match__options__partners=False))


class Match(Sourced):
    """All that is fixed at the deal. What happened since is in its entries."""

    # The id in addresses. It cannot be guessed, so a private match is for those who have its link.
    slug = models.CharField("id", max_length=20, unique=True, default=new_slug, editable=False)
    room = models.ForeignKey("Room", on_delete=models.PROTECT, related_name="matches")
    options = models.JSONField(help_text="The preset and every option.")
    # Secret until the match has ended.
    seed = models.CharField(max_length=64, default=new_seed, editable=False)
    # Shown at the table from the deal on, so that the match page can check the seed against it.
    seed_hash = models.CharField(max_length=64, editable=False)
    timer = models.PositiveIntegerField(null=True, blank=True)
    public = models.BooleanField(default=False)
    embargo_until = models.DateTimeField(
        null=True, blank=True, help_text="Others may be dealt the same cards until then."
    )
    started_at = models.DateTimeField(default=timezone.now, db_index=True)
    # The Unix time from which the sweep looks at the match; none once it has ended. A brisk match is always
    # due within seconds, so this stays at 0, which saves a write on every move.
    due = models.FloatField(null=True, blank=True, default=0, editable=False)
    # Both are written in the transaction of the last entry.
    ended_at = models.DateTimeField(null=True, blank=True)
    aborted = models.BooleanField(default=False)
    # The order in which ended matches were counted; none until then.
    sequence = models.PositiveBigIntegerField(null=True, blank=True, unique=True)
    voided = models.BooleanField(default=False, help_text="It counts for no statistic, rating or board.")

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(name="aborted_matches", fields=["id"], condition=models.Q(aborted=True)),
            models.Index(name="due_matches", fields=["due"], condition=models.Q(due__isnull=False)),
            models.Index(name="voided_matches", fields=["id"], condition=models.Q(voided=True)),
        ]
        permissions = [("void_match", "Can void match")]
        constraints = [
            models.UniqueConstraint(
                name="one_live_match_a_room", fields=["room"], condition=models.Q(ended_at__isnull=True)
            )
        ]

    def __str__(self) -> str:
        return self.slug

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.seed_hash = self.seed_hash or seed_hash(self.seed)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.slug])

    @property
    def rules(self) -> Rules:
        return stored_rules(self.options)

    @property
    def partners(self) -> bool:
        """As `rules.partners`, without the cost of parsing the rules."""
        return bool(self.options.get("partners"))

    @property
    def time_control(self) -> TimeControl:
        return TimeControl(self.timer)

    @property
    def seed_matches(self) -> bool:
        """Whether the seed is the one that was promised at the deal. The log replays from no other."""
        return seed_hash(self.seed) == self.seed_hash

    @property
    def may_count(self) -> bool:
        """Whether it will be in `counting()` once it has been counted."""
        return self.policy.counts and not (self.aborted or self.voided)

    @property
    def embargoed(self) -> bool:
        """While others can still play the same seed, only the match's own players may see it."""
        return self.embargo_until is not None and timezone.now() < self.embargo_until

    def score_sheet(self) -> "list[list[RoundScore]]":
        """Each round's scores, in seat order."""
        return [list(row) for _, row in groupby(self.round_scores.all(), lambda score: score.round)]

    def record(self) -> dict[str, Any]:
        """The match record. It holds the seed, so a live match has none."""
        if self.ended_at is None:
            raise ValueError("A match has a record only once it has ended.")
        moves: list[str] = []
        events = []
        capped = False
        for kind, seat, actor, payload in self.entries.values_list("kind", "seat", "actor", "payload"):
            if actor == Entry.Actor.CAP and not capped:
                capped = True
                events.append({"at": len(moves), "seat": None, "kind": actor})
            if kind in Entry.RECORDED_EVENTS:
                events.append({"at": len(moves), "seat": seat, "kind": kind})
            elif kind == Entry.Kind.MOVE:
                moves.append(payload)
        return {
            "format": NEWEST_FORMAT,
            "rules": self.rules.options(),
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
    rating_change = models.IntegerField(null=True, blank=True)
    left = models.BooleanField(default=False)
    absent = models.BooleanField(default=False, help_text="Most of their turns were played for them.")
    fresh_opponent = models.BooleanField(
        default=False, help_text="It was among their first matches of the day with someone in it."
    )
    blocks = models.PositiveIntegerField(default=0)
    biggest_penalty = models.PositiveIntegerField(default=0)
    missed_calls = models.PositiveIntegerField(default=0)

    objects = ParticipantQuerySet.as_manager()

    class Meta:
        ordering = ["seat"]
        indexes = [models.Index(name="history", fields=["player", "-match"])]
        constraints = [
            *Sitter.Meta.constraints,
            models.UniqueConstraint(name="one_participant_a_seat", fields=["match", "seat"]),
            models.UniqueConstraint(name="one_seat_a_player_a_match", fields=["match", "player"]),
        ]

    @property
    def came_first(self) -> bool:
        # When everyone leaves they all share first place.
        return self.place == 1 and not self.left

    @property
    def won(self) -> bool:
        """A win needs the player's own play."""
        return self.came_first and not self.absent

    @property
    def opponents(self) -> list[str]:
        own = side_of(self.match.rules, self.seat) if self.match.partners else (self.seat,)
        return [other.tagged_name for other in self.match.participants.all() if other.seat not in own]

    @property
    def partner(self) -> "Participant | None":
        seat = partner_of(self.match.rules, self.seat) if self.match.partners else None
        return None if seat is None else list(self.match.participants.all())[seat]

    @property
    def result(self) -> str:
        match = self.match
        tied = match.partners and sides_tied(match.rules, [one.place for one in match.participants.all()])
        return result_word(match.aborted, match.voided, self.left, self.absent, self.place, tied)


def result_word(aborted: bool, voided: bool, left: bool, absent: bool, place: int | None, tied: bool) -> str:
    """`tied` is for the two sides of a partners' match. Any other shared first place is a win."""
    if aborted or voided:
        return "aborted" if aborted else "void"
    if left:
        return "left"
    return "lost" if place != 1 else "away" if absent else "tied" if tied else "won"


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
