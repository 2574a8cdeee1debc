import os
from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.exceptions import ValidationError
from django.core.management.base import CommandError

from accounts.emails import clean_email
from accounts.models import Player
from accounts.names import clean_username
from durban_league.data import storage


class Command(createsuperuser.Command):
    """Django's command, which also works on a database that is new or half migrated."""

    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        storage.migrate_if_behind()
        for field in ("username", "email"):
            if options[field] is None and not options["interactive"]:
                options[field] = os.environ.get(f"DJANGO_SUPERUSER_{field.upper()}")
            try:
                options[field] = options[field] and _clean(field, options[field])
            except ValidationError as error:
                raise CommandError(" ".join(error.messages)) from error
        super().handle(*args, **options)

    def get_input_data(self, field: Any, message: str, default: str | None = None) -> str | None:
        """Ask again at once, and not only after the password has been typed twice."""
        typed = super().get_input_data(field, message, default)
        try:
            return typed and _clean(field.name, typed)
        except ValidationError as error:
            self.stderr.write(f"Error: {' '.join(error.messages)}")
            return None


def _clean(field: str, text: str) -> str:
    return clean_email(text) if field == "email" else clean_username(text, by=Player(is_staff=True))
