from django.apps import AppConfig
from django.db.models.signals import post_migrate


class LeagueConfig(AppConfig):
    name = "games.league"

    def ready(self) -> None:
        from games.league import cup, notifying, receivers, tally  # noqa: F401

        post_migrate.connect(cup.found_after_migrating, sender=self)
        post_migrate.connect(tally.after_migrating, sender=self)
