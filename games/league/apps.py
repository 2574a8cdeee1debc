from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_save


class LeagueConfig(AppConfig):
    name = "games.league"

    def ready(self) -> None:
        from games.league import cup, notifying, receivers, tally  # noqa: F401

        post_migrate.connect(cup.found_after_migrating, sender=self)
        post_migrate.connect(tally.after_migrating, sender=self)
        pre_save.connect(cup.make_way_for_a_loaded_one, sender=self.get_model("Club"))
