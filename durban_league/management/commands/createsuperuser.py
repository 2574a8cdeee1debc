from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.exceptions import ValidationError

from accounts.emails import clean_email
from accounts.models import Player
from accounts.names import clean_username
from durban_league.data import storage


class Command(createsuperuser.Command):
    """Django's command, which also works on a database that is new or half migrated."""

    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        storage.migrate_if_behind()
        super().handle(*args, **options)

    def get_input_data(self, field: Any, message: str, default: str | None = None) -> str | None:
        """Ask again at once, and not only after the password has been typed twice."""
        typed = super().get_input_data(field, message, default)
        try:
            if field.name == "email":
                return typed and clean_email(typed)
            return typed and clean_username(typed, by=Player(is_staff=True))
        except ValidationError as error:
            self.stderr.write(f"Error: {' '.join(error.messages)}")
            return None
