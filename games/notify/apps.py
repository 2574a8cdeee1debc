from django.apps import AppConfig

from games.web import panels


class NotifyConfig(AppConfig):
    name = "games.notify"

    def ready(self) -> None:
        from games.notify import hooks, receivers, turns  # noqa: F401

        panels.register("notify", order=60)
