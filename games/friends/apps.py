from django.apps import AppConfig

from games.web import panels


class FriendsConfig(AppConfig):
    name = "games.friends"

    def ready(self) -> None:
        from games.friends import hooks, notifying, pending, receivers  # noqa: F401

        panels.register("friends", order=10)
