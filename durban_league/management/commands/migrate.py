import logging
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from durban_league.data import backups, folders, locks, storage

logger = logging.getLogger(__name__)

FAILED = "before-failed-migration"


class Command(migrate.Command):
    """Django's command, which first checks the database and copies it. `serve` migrates through it too."""

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--no-backup", action="store_true", help="Does not copy the database first.")
        parser.add_argument(
            "--if-behind", action="store_true", help="Only if needed, and not under a server."
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["if_behind"]:
            storage.migrate_if_behind()
            return
        with locks.on_every_machine(storage.MIGRATION_LOCK):
            storage.refuse_unusable()
            executor = MigrationExecutor(connection)
            applied = set(executor.recorder.applied_migrations())
            # Naming an app can also take it backwards.
            changes = options["app_label"] or executor.migration_plan(executor.loader.graph.leaf_nodes())
            skip_copy = options["no_backup"] or options["plan"] or options["check_unapplied"]
            copy = copy_first() if applied and changes and not skip_copy else None
            try:
                super().handle(*args, **options)
            except Exception:
                # A service that restarts into the same failure must not fill the disk with copies.
                if copy and applied == set(executor.recorder.applied_migrations()):
                    logger.error("Migrating failed. The copy is now %s", keep_only(copy))
                raise


def keep_only(copy: Path) -> Path:
    kept = copy.replace(folders.new(copy.parent, FAILED))
    for earlier in folders.own():
        if earlier.occasion == FAILED and earlier.path != kept:
            earlier.path.unlink()
    return kept


def copy_first() -> Path:
    try:
        copy = backups.make_before("migrating")
    except CommandError as error:
        raise CommandError(
            f"The database must be copied before it is migrated. {error} "
            "If you have a backup of your own, run the command `migrate --no-backup`."
        ) from error
    logger.info("Copied the database to %s before migrating it", copy)
    return copy
