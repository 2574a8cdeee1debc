"""A restored database would reuse the ids of rows made after its backup, and a link to a lost event would
lead to another. So it skips ahead."""

from durban_league.data import database

# An empty table that backups leave out, so that its absence shows a restore.
MARK = "durban_league_not_restored"
MAKE_MARK = f"CREATE TABLE IF NOT EXISTS {MARK} (id integer)"
# The tables whose ids are in links that people share.
TABLES = ("league_event", "league_season")
SKIPPED = 10_000


def skip_if_restored() -> None:
    with database.connected() as direct:
        present = database.tables(direct)
        if MARK in present:
            return
        for table in present.intersection(TABLES):
            if database.sqlite_file():
                direct.execute("UPDATE sqlite_sequence SET seq = seq + ? WHERE name = ?", [SKIPPED, table])
            else:
                sequence = f"pg_get_serial_sequence('{table}', 'id')"
                direct.execute(f"SELECT setval({sequence}, nextval({sequence}) + {SKIPPED})")
        if "hosting_setuplink" in present:
            # It works once, and may have been used since the backup.
            direct.execute("DELETE FROM hosting_setuplink")
        direct.execute(MAKE_MARK)
        direct.commit()
