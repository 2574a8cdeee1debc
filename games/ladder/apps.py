from django.apps import AppConfig


class LadderConfig(AppConfig):
    name = "games.ladder"

    def ready(self) -> None:
        from games.ladder import hooks, receivers  # noqa: F401
