from django.apps import AppConfig

from games.web import panels


class ReviewsConfig(AppConfig):
    name = "games.reviews"

    def ready(self) -> None:
        from games.reviews import hooks, receivers  # noqa: F401

        panels.register("reviews", order=20)
