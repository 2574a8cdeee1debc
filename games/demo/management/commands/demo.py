"""Demo data. Every match is dealt in a real room and played out by bots, then dated back."""

from argparse import ArgumentParser
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from itertools import count, cycle, islice
from random import Random
from typing import Any

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import transaction
from django.db.models import Q
from django.template.defaultfilters import pluralize
from django.utils import timezone
from tqdm import tqdm

from accounts.models import AVATARS, Player
from games import live, rooms
from games.bots import LEVELS
from games.demo import club as league
from games.engine import CLASSIC, DURBAN
from games.league.events.entries import MOST_ENTRANTS
from games.league.formats import FORMATS
from games.league.models.event import GAMES, SEATS
from games.models import Match
from games.models.source import QUICK
from games.players.deletion import delete_account
from games.refusals import Refused
from games.rooms.opening import deal_table
from games.standings.tallies import retally

NAMES = "Ayanda Bongani Chloé Devan Fatima Johan Kavitha Lindiwe Musa Naledi Priya Sipho"
RULES = (DURBAN, DURBAN, replace(DURBAN, end_at=3), CLASSIC)
SPAN = timedelta(days=40)
# Whoever signs up has a password.
IS_DEMO = Q(username__startswith="Demo ", password__startswith=UNUSABLE_PASSWORD_PREFIX)
RANGES = {"matches": range(1, 100_001), "event": range(2, MOST_ENTRANTS + 1), "games": GAMES, "seats": SEATS}


class Command(BaseCommand):
    help = "Add players named “Demo …”, and matches and a club’s season that bots play for them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        what = parser.add_mutually_exclusive_group()
        what.add_argument("--matches", type=int, default=200, help="how many to add (default: 200)")
        what.add_argument("--event", type=int, metavar="PLAYERS", help="play one event of this many instead")
        what.add_argument("--remove", action="store_true", help="take the demo players and their club out")
        parser.add_argument("--force", action="store_true", help="add them even to a site with real players")
        parser.add_argument("--format", choices=FORMATS, help="the event's format (default: league)")
        parser.add_argument("--games", type=int, metavar="N", help="its games (default: 3)")
        parser.add_argument("--seats", type=int, metavar="M", help="its most seats a table (default: 4)")

    def handle(self, *args: Any, **options: Any) -> None:
        for flag, allowed in RANGES.items():
            if options[flag] is not None and options[flag] not in allowed:
                raise CommandError(
                    f"--{flag} must be from {allowed[0]} to {allowed[-1]}, not {options[flag]}."
                )
        plan = _plan(options)
        call_command("migrate", if_behind=True)
        if options["remove"]:
            self.remove()
            return
        listed = [player.pk for player in league.listed_members(list(Player.objects.filter(IS_DEMO)))]
        real = Player.objects.filter(is_staff=False, deleted_at=None).exclude(IS_DEMO).exclude(pk__in=listed)
        if not options["force"] and real.exists():
            raise CommandError(
                "This site has real players, whose boards demo players would join. Use a scratch "
                "DURBAN_DATA_DIR, or add --force. `demo --remove` takes them out again."
            )
        try:
            if options["event"]:
                self.play_event(options["event"], plan)
            else:
                self.play_matches(options["matches"])
        except Refused as error:
            raise CommandError(f"The demo club refused: {error}") from error

    def remove(self) -> None:
        players = list(Player.objects.filter(IS_DEMO))
        players += league.listed_members(players)
        league.close_club(players)
        for player in players:
            delete_account(player)
        self.stdout.write(f"Removed {len(players)} demo players.")

    def play_event(self, field: int, plan: dict[str, Any]) -> None:
        players = _demo_players(field)
        event = league.play_event(league.demo_club(players[0]), players, **plan)
        self.stdout.write(
            f"Bots played {event.seated} game{pluralize(event.seated)} for {field} demo players."
        )
        self.stdout.write(event.get_absolute_url())

    def play_matches(self, matches: int) -> None:
        now, rng, players = timezone.now(), Random(), _demo_players(len(NAMES.split()))
        for still_to_come in tqdm(range(matches - 1, -1, -1), "Matches", disable=None):
            _play(rng, players, now - SPAN * still_to_come / matches)
        # The wins were counted before their matches were dated back.
        retally([player.pk for player in players])
        club = league.demo_club(players[0])
        league.add_season(club, players, rng)
        self.stdout.write(
            f"Bots played {matches} matches for {len(players)} demo players. "
            f"See /leaderboard/, {players[0].get_absolute_url()} and {club.get_absolute_url()}."
        )


def _plan(options: dict[str, Any]) -> dict[str, Any]:
    plan = {flag: options[flag] for flag in ("format", "games", "seats") if options[flag]}
    if plan and not options["event"]:
        raise CommandError(f"--{next(iter(plan))} is for an event. Give --event PLAYERS too.")
    if chosen := FORMATS.get(options["format"]):
        for flag in sorted(plan.keys() - {"format"} - chosen.asks):
            if flag not in chosen.fixes:
                raise CommandError(f"--format {chosen.key} takes no --{flag}. {chosen.about}")
            if plan[flag] != (fixed := chosen.fixes[flag]):
                raise CommandError(f"--format {chosen.key} always has --{flag} {fixed}, not {plan[flag]}.")
        plan["name"] = f"Demo {chosen.name.lower()}"
    return plan


def _demo_players(wanted: int) -> list[Player]:
    """Once the names run out they are numbered. Any that staff have banned are passed over."""
    names = (f"{name} {lap}" if lap > 1 else name for lap in count(1) for name in NAMES.split())
    players = map(partial(_demo_player, joined=timezone.now() - SPAN), names, cycle(AVATARS))
    return list(islice((player for player in players if player.is_active), wanted))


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
