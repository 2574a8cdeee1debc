from django.apps import AppConfig

from games.web import panels


class LearnConfig(AppConfig):
    name = "games.learn"

    def ready(self) -> None:
        from games.learn import hooks, receivers  # noqa: F401

        panels.register("learn", order=45)
