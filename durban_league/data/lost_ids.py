"""A restored database would reuse the ids of rows made after its backup, and a link or an open page that
names a lost event or player would reach another. So it skips ahead, as do its nights' revisions."""

import sqlite3
from typing import Any

from durban_league.data import database

# An empty table that backups leave out, so that its absence shows a restore.
MARK = "durban_league_not_restored"
MAKE_MARK = f"CREATE TABLE IF NOT EXISTS {MARK} (id integer)"
SKIPPED = 10_000


def skip_if_restored() -> None:
    with database.connected() as direct:
        present = database.tables(direct)
        if MARK in present:
            return
        _skip(direct)
        for table in present & {"league_event", "league_series"}:
            _skip_revisions(direct, table)
        if "hosting_setuplink" in present:
            # It works once, and may have been used since the backup.
            direct.execute("DELETE FROM hosting_setuplink")
        direct.execute(MAKE_MARK)
        direct.commit()


def _skip_revisions(direct: Any, table: str) -> None:
    """A calendar that saw a lost change ignores any lower SEQUENCE. An old backup has no revisions."""
    columns = [column[0] for column in direct.execute(f"SELECT * FROM {table} LIMIT 0").description]
    if "revision" in columns:
        direct.execute(f"UPDATE {table} SET revision = revision + {SKIPPED}")


def _skip(direct: Any) -> None:
    if not isinstance(direct, sqlite3.Connection):
        direct.execute(
            f"SELECT setval(oid, nextval(oid) + {SKIPPED}) FROM pg_class "
            "WHERE relkind = 'S' AND pg_table_is_visible(oid) AND pg_has_role(relowner, 'USAGE')"
        )
    elif "sqlite_sequence" in database.tables(direct):
        # A table has no row there until its first insert.
        direct.execute(
            "INSERT INTO sqlite_sequence SELECT name, 0 FROM sqlite_master WHERE type = 'table' "
            "AND sql LIKE '%AUTOINCREMENT%' AND name NOT IN (SELECT name FROM sqlite_sequence)"
        )
        direct.execute("UPDATE sqlite_sequence SET seq = seq + ?", [SKIPPED])
