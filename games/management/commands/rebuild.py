from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from tqdm import tqdm

from accounts.models import Player
from games.engine import PRESETS, EngineError
from games.models import Match
from games.standings.rebuild import PLAYERS_A_TRANSACTION, rebuild_ratings, reread_match
from games.standings.tallies import retally
from games.text.refusals import explain


class Command(BaseCommand):
    help = "Rebuild all statistics, ratings and leaderboards from the stored matches."
    requires_migrations_checks = True

    def handle(self, *args: Any, **options: Any) -> None:
        if not connection.introspection.table_names():
            raise CommandError("The database is empty. Are DURBAN_DATA_DIR and DATABASE_URL the site's own?")
        matches = list(Match.objects.exclude(ended_at=None).order_by("ended_at").values_list("pk", flat=True))
        broken = []
        for pk in tqdm(matches, "Matches", disable=None):
            match = Match.objects.get(pk=pk)
            try:
                reread_match(match)
            except EngineError as error:
                broken.append(f"{match.slug}: {explain(error)}")
        players = list(Player.objects.values_list("pk", flat=True))
        for at in tqdm(range(0, len(players), PLAYERS_A_TRANSACTION), "Statistics", disable=None):
            retally(players[at : at + PLAYERS_A_TRANSACTION])
        for preset in tqdm(PRESETS, "Ratings", disable=None):
            rebuild_ratings(preset)
        self.stdout.write(f"Rebuilt the standings of {len(players)} players from {len(matches)} matches.")
        if broken:
            raise CommandError(
                "These matches do not replay, so their stored results stand:\n" + "\n".join(broken)
            )
