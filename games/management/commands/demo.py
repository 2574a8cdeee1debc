"""Demo data. Every match is dealt in a real room and played out by bots, then dated back."""

from argparse import ArgumentParser
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import transaction
from django.utils import timezone
from tqdm import tqdm

from accounts.models import AVATARS, Player
from games import live, rooms
from games.bots import LEVELS
from games.engine import CLASSIC, DURBAN
from games.models import Match
from games.models.source import QUICK
from games.rooms.opening import deal_table
from games.standings.rebuild import rebuild_tallies

NAMES = "Ayanda Bongani Chloé Devan Fatima Johan Kavitha Lindiwe Musa Naledi Priya Sipho"
RULES = (DURBAN, DURBAN, replace(DURBAN, end_at=3), CLASSIC)
SPAN = timedelta(days=40)


class Command(BaseCommand):
    help = "Add players named “Demo …”, and matches that bots play for them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--matches", type=int, default=200, help="how many to add (default: 200)")

    def handle(self, *args: Any, matches: int, **options: Any) -> None:
        if not 1 <= matches <= 100_000:
            raise CommandError(f"--matches must be from 1 to 100000, not {matches}.")
        call_command("migrate", verbosity=0)
        now, rng = timezone.now(), Random()
        players = [
            _demo_player(name, avatar, now - SPAN)
            for name, avatar in zip(NAMES.split(), AVATARS, strict=False)
        ]
        players = [player for player in players if player.is_active]
        if len(players) < 4:
            raise CommandError("Most of the demo players are banned. Unban them in the admin first.")
        for still_to_come in tqdm(range(matches - 1, -1, -1), "Matches", disable=None):
            _play(rng, players, now - SPAN * still_to_come / matches)
        # The wins were counted before their matches were dated back.
        rebuild_tallies([player.pk for player in players])
        self.stdout.write(
            f"Bots played {matches} matches for {len(players)} demo players. "
            f"See /leaderboard/ and {players[0].get_absolute_url()}."
        )


def _demo_player(name: str, avatar: str, joined: datetime) -> Player:
    name = f"Demo {name}"
    player = Player.objects.named(name)
    if player is None:
        return Player.objects.create_user(name, avatar=avatar, date_joined=joined)
    if player.has_usable_password():
        raise CommandError(f"“{name}” is somebody's own account. Rename it in the admin first.")
    return player


@transaction.atomic
def _play(rng: Random, players: list[Player], when: datetime) -> None:
    size = rng.choice((2, 4))
    people = rng.sample(players, rng.randint(1, size))
    room = deal_table(people, rooms.Setup(rng.choice(RULES), size, public=True), QUICK, rng.choice(LEVELS))
    match = Match.objects.get(room=room)
    live.play_out(match)
    rooms.close(room)
    Match.objects.filter(pk=match.pk).update(started_at=when, ended_at=when)
