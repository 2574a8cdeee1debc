from django.apps import AppConfig
from django.db.models.signals import post_migrate


class LeagueConfig(AppConfig):
    name = "games.league"

    def ready(self) -> None:
        from games.league import notifying, receivers  # noqa: F401
        from games.league.membership import cup
        from games.league.points import tally

        post_migrate.connect(cup.found_after_migrating, sender=self)
        post_migrate.connect(tally.after_migrating, sender=self)
