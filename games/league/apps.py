from django.apps import AppConfig
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate

from games.web import panels


class LeagueConfig(AppConfig):
    name = "games.league"

    def ready(self) -> None:
        from games.league import notifying, receivers  # noqa: F401
        from games.league.corrections import hooks  # noqa: F401
        from games.league.events import running
        from games.league.hall import alerts  # noqa: F401
        from games.league.imports import uploads  # noqa: F401
        from games.league.views import returning  # noqa: F401
        from games.live.worker import sweeps
        from games.notify import shells

        panels.register("league", order=30)
        shells.register("scorepad", r"^/(scorepad|events/\d+/results/\w+/pad)/$")
        sweeps.register_in_steps("events", running.sweep, seconds=1)
        post_migrate.connect(after_migrating, sender=self)


def after_migrating(**_: object) -> None:
    from games.league.membership import cup
    from games.league.points import tally

    executor = MigrationExecutor(connection)
    # A database that was migrated only part of the way does not fit the models.
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        cup.found()
        tally.after_migrating()
