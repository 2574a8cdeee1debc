"""Stored ratings. Counting a match, voiding one and rebuilding all take the one path here."""

from collections import defaultdict
from itertools import groupby

from django.db.models import Q

from accounts.models import Player
from games.models import Participant, Rating, RatingStep
from games.standings.rows import Rows
from games.standings.skill import NEW, Finish, Skill, rate

BATCH = 900


def rate_from(preset: str, sequence: int) -> None:
    """Rewind a preset's ratings to before that sequence number, and rate every counted match from there on.

    Call it with the ledger locked.
    """
    sat = Participant.objects.filter(
        rated=True, place__isnull=False, match__sequence__gte=sequence, match__options__preset=preset
    )
    ratings = Rows(Rating, "player_id", "preset", mu=NEW.mu, sigma=NEW.sigma)
    ratings.load(preset=preset, player__in=sat.values("player"))
    _rewind(ratings, preset, sequence)

    steps = []
    changes = defaultdict(list)
    columns = ("pk", "player", "place", "left", "absent", "rating_change", "match__sequence", "match__voided")
    in_order = sat.order_by("match__sequence").values_list(*columns, named=True)
    for (number, voided), group in groupby(in_order, lambda row: (row.match__sequence, row.match__voided)):
        people = list(group)
        gained: dict[int, int] = {}
        if not voided and len(people) > 1:
            rows = [ratings[person.player, preset] for person in people]
            finishes = [
                Finish(Skill(row.mu, row.sigma), person.place or 0, not (person.left or person.absent))
                for row, person in zip(rows, people, strict=True)
            ]
            for row, finish, after in zip(rows, finishes, rate(finishes), strict=True):
                steps.append(_advance(row, after, number or 0))
                gained[row.player_id] = after.points - finish.skill.points
        for person in people:
            if person.rating_change != gained.get(person.player):
                changes[gained.get(person.player)].append(person.pk)

    RatingStep.objects.bulk_create(steps, BATCH)
    for change, ids in changes.items():
        for at in range(0, len(ids), BATCH):
            Participant.objects.filter(pk__in=ids[at : at + BATCH]).update(rating_change=change)
    _save(ratings, preset, Q(pk__in=sat.values("player")))


def _rewind(ratings: Rows[Rating], preset: str, sequence: int) -> None:
    undone = RatingStep.objects.filter(preset=preset, sequence__gte=sequence)
    for player, mu, sigma in undone.order_by("-sequence").values_list("player", "mu_before", "sigma_before"):
        row = ratings[player, preset]
        row.mu, row.sigma, row.matches = mu, sigma, row.matches - 1
    undone.delete()


def _advance(row: Rating, after: Skill, sequence: int) -> RatingStep:
    step = RatingStep(
        player_id=row.player_id,
        preset=row.preset,
        sequence=sequence,
        mu_before=row.mu,
        sigma_before=row.sigma,
        points=after.points,
    )
    row.mu, row.sigma, row.matches = after.mu, after.sigma, row.matches + 1
    return step


def _save(ratings: Rows[Rating], preset: str, players: Q) -> None:
    listed = {player.pk for player in Player.objects.filter(players) if player.listed}
    for row in ratings.values():
        row.points = Skill(row.mu, row.sigma).points
        row.listed = row.player_id in listed
    ratings.save()
    if unrated := [row.player_id for row in ratings.values() if not row.matches]:
        Rating.objects.filter(preset=preset, player__in=unrated).delete()
