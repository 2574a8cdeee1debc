"""Totals derived from counted matches, stored so that no page has to add matches up."""

from django.db import models

from accounts.models import Player

PROVISIONAL_MATCHES = 20


class Ledger(models.Model):
    """One row. Whoever changes the standings locks it first, so changes happen one at a time."""

    counted = models.PositiveBigIntegerField(default=0)

    @classmethod
    def lock(cls) -> "Ledger":
        return cls.objects.select_for_update().get_or_create(pk=1)[0]


class PlayerRow(models.Model):
    # Each table's unique key starts with the player, so it needs no index of its own.
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+", db_index=False)

    class Meta:
        abstract = True


class BoardRow(PlayerRow):
    # A copy of Player.has_profile, so that a rank is counted from an index alone.
    listed = models.BooleanField(default=False)

    class Meta:
        abstract = True


class Statistic(PlayerRow):
    """A player's totals over one slice of their matches. A blank preset or opponents means any."""

    class Opponents(models.TextChoices):
        PEOPLE = "people"
        BOTS = "bots"

    preset = models.CharField(max_length=10, blank=True)
    opponents = models.CharField(max_length=10, blank=True, choices=Opponents)
    matches = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    places = models.PositiveIntegerField(default=0)
    points = models.PositiveBigIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0)
    best_streak = models.PositiveIntegerField(default=0)
    blocks = models.PositiveIntegerField(default=0)
    biggest_penalty = models.PositiveIntegerField(default=0)
    missed_calls = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_statistic_a_slice", fields=["player", "preset", "opponents"])
        ]

    @property
    def win_rate(self) -> float:
        return 100 * self.wins / self.matches

    @property
    def average_place(self) -> float:
        return self.places / self.matches

    @property
    def average_points(self) -> float:
        return self.points / self.matches


class Rivalry(PlayerRow):
    """How often a player finished ahead of another. Each pair has two rows, one from either side."""

    opponent = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    matches = models.PositiveIntegerField(default=0)
    ahead = models.PositiveIntegerField(default=0)
    behind = models.PositiveIntegerField(default=0)
    # The same, over public matches alone: all that anyone but the two is shown.
    public_matches = models.PositiveIntegerField(default=0)
    public_ahead = models.PositiveIntegerField(default=0)
    public_behind = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name_plural = "rivalries"
        constraints = [models.UniqueConstraint(name="one_rivalry_a_pair", fields=["player", "opponent"])]
        indexes = [
            models.Index(name="main_rivals", fields=["player", "-matches", "opponent"]),
            models.Index(name="public_rivals", fields=["player", "-public_matches", "opponent"]),
        ]

    @property
    def tied(self) -> int:
        return self.matches - self.ahead - self.behind

    def in_public(self) -> "Rivalry":
        """A copy to show, not to save."""
        return Rivalry(
            opponent=self.opponent,
            matches=self.public_matches,
            ahead=self.public_ahead,
            behind=self.public_behind,
        )


class Partnership(PlayerRow):
    """A player's record with one partner. Each has their own row, since only a leaver loses the result."""

    # The player themselves stands for all bots, because a null would escape the unique key.
    partner = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    matches = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    tied = models.PositiveIntegerField(default=0)
    # The same, over public matches alone: all that anyone but the two is shown.
    public_matches = models.PositiveIntegerField(default=0)
    public_won = models.PositiveIntegerField(default=0)
    public_tied = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_partnership_a_pair", fields=["player", "partner"])]

    @property
    def with_bots(self) -> bool:
        return self.partner_id == self.player_id

    @property
    def lost(self) -> int:
        return self.matches - self.won - self.tied

    def in_public(self) -> "Partnership":
        """A copy to show, not to save."""
        return Partnership(
            player_id=self.player_id,
            partner=self.partner,
            matches=self.public_matches,
            won=self.public_won,
            tied=self.public_tied,
        )


class WinCount(BoardRow):
    """A row of a wins board."""

    period = models.CharField(max_length=8, help_text="all, a month (2026-12) or a week (2026-W52).")
    with_bots = models.BooleanField()
    wins = models.PositiveIntegerField(default=0)
    # Of the latest win: between equals, whoever got there first is listed first.
    sequence = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_win_count_a_board", fields=["player", "period", "with_bots"])
        ]
        indexes = [
            models.Index(
                name="wins_board", fields=["period", "with_bots", "listed", "-wins", "sequence", "player"]
            )
        ]


class Rating(BoardRow):
    """A row of a rating board."""

    preset = models.CharField(max_length=10)
    mu = models.FloatField()
    sigma = models.FloatField()
    points = models.IntegerField()
    matches = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_rating_a_preset", fields=["player", "preset"])]
        indexes = [models.Index(name="rating_board", fields=["preset", "listed", "-points", "player"])]

    @property
    def provisional(self) -> bool:
        return self.matches < PROVISIONAL_MATCHES


class RatingStep(PlayerRow):
    """What one match did to one rating: a point on its chart, and the state to rewind it to."""

    preset = models.CharField(max_length=10)
    sequence = models.PositiveBigIntegerField(db_index=True)
    mu_before = models.FloatField()
    sigma_before = models.FloatField()
    points = models.IntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_rating_step_a_match", fields=["player", "preset", "sequence"])
        ]
