from django.apps import AppConfig


class NotifyConfig(AppConfig):
    name = "games.notify"

    def ready(self) -> None:
        from games.notify import hooks, receivers, turns  # noqa: F401
