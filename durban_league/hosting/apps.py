from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save

from games.web import panels


class HostingConfig(AppConfig):
    name = "durban_league.hosting"

    def ready(self) -> None:
        from durban_league.hosting import first_admin

        post_save.connect(first_admin.end_link_if_admin, settings.AUTH_USER_MODEL)
        panels.register("hosting", order=10)
