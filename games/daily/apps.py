from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "games.daily"

    def ready(self) -> None:
        from games.daily import dealing, hooks  # noqa: F401
