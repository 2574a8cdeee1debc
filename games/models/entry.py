from django.db import models


class Entry(models.Model):
    """One line of a match's log. A position is never stored: it is found by replaying the log."""

    class Kind(models.TextChoices):
        DEAL = "deal"  # a round opens: at the start, and after each pause
        MOVE = "move"  # the payload is the move in record notation
        TIMEOUT = "timeout"  # followed by the moves that were made for the seat
        STAND_IN = "stand-in"
        RETURN = "return"
        LEAVE = "leave"
        CONTINUE = "continue"
        GRACE = "grace"  # a fresh timer after an outage; in a slow match, the payload's seconds are added
        WAIT = "wait"  # after a long outage, nobody's timer runs until they return
        PACE = "pace"  # the payload is how fast the bots move from here on
        SUSPEND = "suspend"  # every clock stops, and nobody can move
        RESUME = "resume"
        ABORT = "abort"

    class Actor(models.TextChoices):
        PLAYER = "player"  # the seat's own person
        BOT = "bot"  # a bot, in its own seat or standing in
        CLOCK = "clock"
        OTHER = "other"  # another player at the table
        ADMIN = "admin"
        CAP = "cap"  # a bot that finishes the match for every seat, at a time cap
        FORCED = "forced"  # the only legal move, made for a player who asked for that

    # A move by one of these is the seat's person's own.
    OWN_ACTORS = frozenset({Actor.PLAYER, Actor.FORCED})
    RECORDED_EVENTS = frozenset({Kind.TIMEOUT, Kind.STAND_IN, Kind.RETURN, Kind.LEAVE, Kind.ABORT})

    match = models.ForeignKey("Match", on_delete=models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    actor = models.CharField(max_length=10, choices=Actor)
    payload = models.TextField(blank=True)
    # Unix times. `due` is when the server must next act if nobody else does; it follows from the log, and
    # is stored so that the sweep need not replay it.
    at = models.FloatField()
    due = models.FloatField(null=True, blank=True)
    # The seat of the person whose turn it now is, if any: stored so that a list of matches replays none.
    awaits = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "entries"
        ordering = ["number"]
        # Optimistic locking: when two writers race, one hits this constraint and reloads the log.
        constraints = [models.UniqueConstraint(name="one_entry_a_number", fields=["match", "number"])]
