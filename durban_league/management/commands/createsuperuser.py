from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.db import connection

from durban_league.server import storage


class Command(createsuperuser.Command):
    """Django's command, which also works before the site has first been served."""

    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        if not connection.introspection.table_names():
            storage.migrate()
        super().handle(*args, **options)
