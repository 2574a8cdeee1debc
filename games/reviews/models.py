from django.db import models

from games.models import Match, Participant


class Review(models.Model):
    """What the coach made of a match. The row exists from when it is first asked for."""

    match = models.OneToOneField(Match, primary_key=True, on_delete=models.CASCADE, related_name="review")
    version = models.PositiveSmallIntegerField(default=0, help_text="The coach's, or 0 until it is made.")
    findings = models.JSONField(default=dict)
    asked_at = models.DateTimeField(null=True, blank=True, help_text="Set while somebody waits for it.")


class SeatReview(models.Model):
    """One person's summary figures, copied out so that lists need not load whole reviews."""

    participant = models.OneToOneField(
        Participant, primary_key=True, on_delete=models.CASCADE, related_name="review"
    )
    accuracy = models.FloatField(help_text="Shown by itself only where there is a verdict.")
    verdict = models.CharField(max_length=10, blank=True, help_text="Empty with too little to judge.")
    weight = models.FloatField(default=0, help_text="How much there was to decide.")
    slips = models.JSONField(default=dict, help_text="How many there were of each kind.")


class Slip(models.Model):
    """One of a person's costliest moves in a match, kept to be practised."""

    participant = models.ForeignKey(
        Participant, on_delete=models.CASCADE, related_name="slips", db_index=False
    )
    at = models.PositiveIntegerField(help_text="The move's index in the record.")
    tried_at = models.DateTimeField(null=True, blank=True)
    mended = models.BooleanField(default=False, help_text="They have since found a good move there.")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_slip_a_move", fields=["participant", "at"])]
