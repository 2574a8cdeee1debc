from typing import Any

from django.core.management import BaseCommand

from durban_league.data import backups, secret_key, storage


class Command(BaseCommand):
    help = (
        "Goes on with a new secret key, when the old one is lost or has leaked. "
        "Everyone is logged out, so guests are lost."
    )

    def handle(self, **options: Any) -> None:
        with storage.claimed():
            copy = backups.make_before("replacing-key")
            secret_key.replace()
        self.stdout.write(f"The data has a new key, and everyone is logged out. It was copied to {copy}.")
