"""Giving a site the data that an earlier release wrote (see writing.py)."""

import json
import re
import sqlite3
import time
from contextlib import closing
from datetime import date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import psycopg
import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from games.engine import Rules

DATABASES = ["sqlite", pytest.param("postgresql", marks=pytest.mark.long)]
DATA = Path(__file__).with_name("data")
WRITTEN_IN = ZoneInfo("Africa/Johannesburg")
# Not the year 9999, which marks a job that waits for no time.
MOMENT = re.compile(r"(?<=')2\d{3}-\d\d-\d\d \d\d:\d\d:\d\d")
DAY = re.compile(r"""(?<=['"])\d{4}-\d\d-\d\d(?=['"])""")
UNIX_TIME = re.compile(r"\b1\.\d+e\+09|\b1\d{9}\.\d+")


def as_if_written_now(dump, written_at, age):
    """Otherwise the log-ins would have run out, and the rooms would be closed as stale."""
    days = timezone.localdate() - datetime.fromtimestamp(written_at, WRITTEN_IN).date()
    dump = MOMENT.sub(lambda found: str(datetime.fromisoformat(found[0]) + age), dump)
    dump = DAY.sub(lambda found: str(date.fromisoformat(found[0]) + days), dump)
    return UNIX_TIME.sub(lambda found: str(float(found[0]) + age.total_seconds()), dump)


def read(release, database):
    """The dump, and the facts that the release showed of it."""
    facts = json.loads((DATA / release / f"{database}.json").read_text(encoding="utf-8"))
    dump = (DATA / release / f"{database}.sql").read_text(encoding="utf-8")
    facts["age"] = timedelta(seconds=int(time.time() - facts["written_at"]))
    return as_if_written_now(dump, facts["written_at"], facts["age"]), facts


def load(site, database, dump):
    if database == "sqlite":
        with closing(sqlite3.connect(site.on_sqlite().folder / "db.sqlite3")) as link:
            link.executescript(dump)
    else:
        with psycopg.connect(site.on_postgresql().env["DATABASE_URL"]) as link:
            link.execute(dump)


def upgrade(site):
    """Start today's `serve` on the data, and return that server."""
    [server] = site.serve().servers
    assert not _unapplied_migrations()
    return server


def _unapplied_migrations():
    executor = MigrationExecutor(connection)
    return executor.migration_plan(executor.loader.graph.leaf_nodes())


def check_records(browser, records):
    for slug, record in records.items():
        in_full = record | {"format": 2, "rules": Rules.from_options(record["rules"]).options()}
        assert json.loads(browser.get(f"/m/{slug}/record.json").text) == in_full
        assert record["seed"] in browser.get(f"/m/{slug}/").text


def check_rating(browser, name, points):
    assert re.search(rf"\b{points}\b", browser.get(f"/players/{name}/").text.replace(",", ""))


def hand_in(page):
    return re.findall(r'data-card="(\w+)"', re.search(r'<div id="hand".*?</div>', page, re.DOTALL)[0])


def submit(browser, page, action):
    """Send the page's form that has this action, with its hidden fields."""
    form = re.search(rf'<form[^>]*"{action}".*?</form>', browser.get(page).text, re.DOTALL)[0]
    return browser.post(action, **dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form)))
