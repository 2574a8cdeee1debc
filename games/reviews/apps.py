from django.apps import AppConfig


class ReviewsConfig(AppConfig):
    name = "games.reviews"

    def ready(self) -> None:
        from games.reviews import hooks, receivers  # noqa: F401
