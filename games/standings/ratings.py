"""Stored ratings. Counting a match, voiding one and rebuilding all take the one path here.

Each step keeps the skill that its player had before it. So a few matches at a time can be rated again: the
skills that they lead to are handed on to each player's next step, or to their rating if there is none.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import groupby

from django.db import transaction
from django.db.models import Exists, OuterRef, Subquery

from accounts.models import Player
from games.models import Ledger, Match, Participant, Rating, RatingStep
from games.standings.rows import Rows
from games.standings.skill import NEW, Finish, Skill, rate

MATCHES_A_TRANSACTION = 20


def rate_some(preset: str, first: int) -> int | None:
    """Rate the next few matches from that sequence number. Returns the number to continue from, if any."""
    rated = Exists(Participant.objects.filter(match=OuterRef("pk"), rated=True))
    later = Match.objects.filter(rated, sequence__gte=first, options__preset=preset).order_by("sequence")
    numbers = list(later.values_list("sequence", flat=True)[:MATCHES_A_TRANSACTION])
    if not numbers:
        return None
    last = numbers[-1] or 0
    with transaction.atomic():
        Ledger.lock()
        rate_matches(preset, first, last)
    return last + 1


def rate_matches(preset: str, first: int, last: int) -> None:
    """Rate a preset's matches with these sequence numbers, perhaps again. Call it with the ledger locked."""
    rated = Participant.objects.filter(
        rated=True, match__sequence__range=(first, last), match__options__preset=preset
    )
    seats = list(rated.select_related("match").order_by("match__sequence"))
    players = {seat.player_id for seat in seats if seat.player_id}
    ratings = Rows(Rating, "player_id", "preset", mu=NEW.mu, sigma=NEW.sigma)
    ratings.load(preset=preset, player__in=players)
    replaced = RatingStep.objects.filter(preset=preset, sequence__range=(first, last))
    old, following = list(replaced.order_by("-sequence")), _steps_after(preset, last, players)

    skills = {player: Skill(ratings[player, preset].mu, ratings[player, preset].sigma) for player in players}
    skills |= {step.player_id: Skill(step.mu_before, step.sigma_before) for step in (*following, *old)}
    steps, gains = _play_through(preset, seats, skills)

    if old:
        replaced.delete()
    RatingStep.objects.bulk_create(steps)
    for step in following:
        step.mu_before, step.sigma_before = skills.pop(step.player_id)
    RatingStep.objects.bulk_update(following, ["mu_before", "sigma_before"])
    added = Counter(step.player_id for step in steps)
    added.subtract(step.player_id for step in old)
    _save_ratings(ratings, preset, skills, added)
    _save_gains(seats, gains)


def _steps_after(preset: str, last: int, players: Collection[int]) -> list[RatingStep]:
    """Each player's next step."""
    later = RatingStep.objects.filter(player=OuterRef("pk"), preset=preset, sequence__gt=last)
    nearest = Subquery(later.order_by("sequence").values("pk")[:1])
    return list(RatingStep.objects.filter(pk__in=Player.objects.filter(pk__in=players).values(step=nearest)))


def _play_through(
    preset: str, seats: Sequence[Participant], skills: dict[int, Skill]
) -> tuple[list[RatingStep], dict[int, int]]:
    """Update `skills` with these seats' matches. Returns the steps, and what each seat gained."""
    counting = set(Match.objects.counting().filter(pk__in={seat.match_id for seat in seats}).only("pk"))
    steps, gains = [], {}
    for match, group in groupby(seats, lambda seat: seat.match):
        table = {seat.player_id: seat for seat in group if seat.player_id}
        if match not in counting or len(table) < 2:
            continue
        finishes = [
            Finish(skills[player], seat.place or 0, not (seat.left or seat.absent))
            for player, seat in table.items()
        ]
        for (player, seat), after in zip(table.items(), rate(finishes), strict=True):
            before, skills[player] = skills[player], after
            gains[seat.pk] = after.points - before.points
            steps.append(
                RatingStep(
                    player_id=player,
                    preset=preset,
                    sequence=match.sequence or 0,
                    mu_before=before.mu,
                    sigma_before=before.sigma,
                    points=after.points,
                )
            )
    return steps, gains


def _save_ratings(ratings: Rows[Rating], preset: str, latest: dict[int, Skill], added: Counter[int]) -> None:
    people = Player.objects.in_bulk([row.player_id for row in ratings.values()])
    for row in ratings.values():
        skill = latest.get(row.player_id, Skill(row.mu, row.sigma))
        row.mu, row.sigma, row.points = skill.mu, skill.sigma, skill.points
        row.matches += added[row.player_id]
        row.listed = people[row.player_id].has_profile
    ratings.save()
    if unrated := [row.player_id for row in ratings.values() if not row.matches]:
        Rating.objects.filter(preset=preset, player__in=unrated).delete()


def _save_gains(seats: Sequence[Participant], gains: dict[int, int]) -> None:
    changed = defaultdict(list)
    for seat in seats:
        if seat.rating_change != gains.get(seat.pk):
            changed[gains.get(seat.pk)].append(seat.pk)
    for gain, ids in changed.items():
        Participant.objects.filter(pk__in=ids).update(rating_change=gain)
