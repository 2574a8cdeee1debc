from django.apps import AppConfig


class FriendsConfig(AppConfig):
    name = "games.friends"

    def ready(self) -> None:
        from games.friends import hooks, notifying, pending  # noqa: F401
