"""Made-up players and results in bulk, for timing pages. The standings are worked out by the real code."""

from datetime import timedelta
from itertools import accumulate
from random import Random

from django.db import connection, transaction
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from accounts.models import Player
from benchmarks.social_life import add_clubs_and_friends
from games.engine import CLASSIC, DURBAN, PRESETS
from games.models import Ledger, Match, Participant, Room
from games.standings.rebuild import rebuild_ratings
from games.standings.tallies import retally

MATCHES_A_PLAYER = 10
BATCH = 2000
DAYS = 60


def grow_to(players: int, rng: Random) -> None:
    """Add players, a quarter of them guests, and ten matches for each. The first player is the busiest."""
    newcomers = Player.objects.bulk_create(
        Player(username=f"Player {number:05}", name_key=f"player {number:05}", is_guest=number % 4 == 3)
        for number in range(Player.objects.count(), players)
    )
    add_clubs_and_friends(newcomers, rng)
    everyone = list(Player.objects.order_by("pk"))
    habit = list(accumulate(1 / (rank + 20) for rank in range(players)))
    total = players * MATCHES_A_PLAYER
    for first in range(Match.objects.count(), total, BATCH):
        tables = [
            list(dict.fromkeys(rng.choices(everyone, cum_weights=habit, k=rng.choice((1, 1, 2, 2, 4)))))
            for _ in range(min(BATCH, total - first))
        ]
        _store(tables, first, total, rng)
    latest = Match.objects.filter(room=OuterRef("pk")).values("pk")[:1]
    Room.objects.filter(match=None).exclude(closed_at=None).update(match=Subquery(latest))
    Ledger.objects.update_or_create(pk=1, defaults={"counted": total})
    for at in range(0, players, BATCH):
        retally([player.pk for player in everyone[at : at + BATCH]])
    for preset in PRESETS:
        rebuild_ratings(preset)
    if connection.vendor == "postgresql":
        # Autovacuum would have done it by the time a site was this big.
        connection.cursor().execute("VACUUM ANALYZE")


@transaction.atomic
def _store(tables: list[list[Player]], first: int, total: int, rng: Random) -> None:
    now = timezone.now()
    rooms = Room.objects.bulk_create(
        Room(
            code=f"{number:06}",
            creator=people[0],
            options=rng.choice((DURBAN, DURBAN, CLASSIC)).options(),
            public=len(people) > 1 and rng.random() < 0.7,
            closed_at=now,
        )
        for number, people in enumerate(tables, first)
    )
    matches = []
    for sequence, room in enumerate(rooms, first + 1):
        when = now - timedelta(days=DAYS * (1 - sequence / total))
        columns = {"options": room.options, "public": room.public, "started_at": when, "ended_at": when}
        matches.append(Match(room=room, sequence=sequence, due=None, **columns))
    seats = []
    for match, people in zip(Match.objects.bulk_create(matches), tables, strict=True):
        size = 2 if len(people) == 2 else 4
        rated = match.public and sum(player.has_profile for player in people) > 1
        for seat, place in enumerate(rng.sample(range(1, size + 1), size)):
            sat = Participant(match=match, seat=seat, place=place, score=(place - 1) * 20)
            if seat < len(people):
                sat.player, sat.fresh_opponent = people[seat], len(people) > 1
                sat.rated = rated and people[seat].has_profile
            else:
                sat.bot_level, sat.bot_name = "normal", "Hadeda"
            seats.append(sat)
    Participant.objects.bulk_create(seats)
