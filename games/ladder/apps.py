from django.apps import AppConfig

from games.web import panels


class LadderConfig(AppConfig):
    name = "games.ladder"

    def ready(self) -> None:
        from games.ladder import hooks, receivers  # noqa: F401

        panels.register("ladder", order=50)
