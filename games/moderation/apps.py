from django.apps import AppConfig

from games.web import panels


class ModerationConfig(AppConfig):
    name = "games.moderation"

    def ready(self) -> None:
        from accounts.names import add_screen
        from games.moderation import hooks, screening  # noqa: F401

        add_screen(screening.refuse_posing)
        add_screen(screening.refuse_listed_words)
        panels.register("moderation", order=70)
