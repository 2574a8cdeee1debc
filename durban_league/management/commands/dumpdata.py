from pathlib import Path
from typing import Any

from django.core.management.commands import dumpdata

from durban_league.data import files, secret_key


class Command(dumpdata.Command):
    """Django's command. Like a backup, its file carries the site's key and is private."""

    def handle(self, *args: Any, **options: Any) -> None:
        secret_key.record()
        # The umask covers only a new file.
        if options["output"] and Path(options["output"]).is_file():
            Path(options["output"]).chmod(files.PRIVATE)
        # It may have been used by the time that the dump is loaded.
        options["exclude"] = [*options["exclude"], "hosting.SetupLink"]
        # A default manager may hide rows that others point at.
        super().handle(*args, **options | {"use_base_manager": True})
