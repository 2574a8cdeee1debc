from django.apps import AppConfig

from games.web import panels


class DailyConfig(AppConfig):
    name = "games.daily"

    def ready(self) -> None:
        from games.daily import dealing, hooks  # noqa: F401

        panels.register("daily", order=40)
