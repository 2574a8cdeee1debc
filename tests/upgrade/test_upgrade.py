"""`serve` starts on what the first release stored (see write_data.py), and people find all of it whole."""

import csv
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

from games.models import Match
from tests.support.browsing import Browsing
from tests.support.commands import manage
from tests.support.processes import wait_until

DATA = Path(__file__).with_name("data")
WRITTEN_IN = ZoneInfo("Africa/Johannesburg")
MOMENT = re.compile(r"(?<=')\d{4}-\d\d-\d\d \d\d:\d\d:\d\d")
DAY = re.compile(r"(?<=')\d{4}-\d\d-\d\d(?=')")
UNIX_TIME = re.compile(r"\b1\.\d+e\+09|\b1\d{9}\.\d+")


def as_if_written_now(dump, written_at):
    """Otherwise the log-ins would have run out, and the rooms would be closed as stale."""
    age = timedelta(seconds=int(time.time() - written_at))
    days = timezone.localdate() - datetime.fromtimestamp(written_at, WRITTEN_IN).date()
    dump = MOMENT.sub(lambda found: str(datetime.fromisoformat(found[0]) + age), dump)
    dump = DAY.sub(lambda found: str(date.fromisoformat(found[0]) + days), dump)
    return UNIX_TIME.sub(lambda found: str(float(found[0]) + age.total_seconds()), dump)


@pytest.fixture(params=["sqlite", "postgresql"])
def stored(request, site, settings):
    """What that release showed of its data, which is now the site's."""
    facts = json.loads((DATA / f"{request.param}.json").read_text(encoding="utf-8"))
    dump = as_if_written_now((DATA / f"{request.param}.sql").read_text(encoding="utf-8"), facts["written_at"])
    if request.param == "sqlite":
        with closing(sqlite3.connect(site.on_sqlite().folder / "db.sqlite3")) as database:
            database.executescript(dump)
    else:
        with psycopg.connect(site.on_postgresql().env["DATABASE_URL"]) as database:
            database.execute(dump)
    settings.SECRET_KEY = site.env["DURBAN_SECRET_KEY"] = facts["secret_key"]
    return facts


def test_all_that_the_first_release_stored_is_found_whole(site, stored):
    assert unapplied_migrations()
    [server] = site.serve().servers
    assert not unapplied_migrations()
    ann, guest = (Browsing(server, sessionid=stored["cookies"][name]) for name in ("Ann", "Zoë"))

    check_accounts(server, stored, ann)
    check_results(stored, ann)
    check_daily_deal(stored, ann)
    check_waiting_room(stored, guest)
    check_match_in_play(site, stored, guest)

    # What the new code works out from the old logs is what the old code did.
    manage("rebuild", env=site.env, check=True)
    check_results(stored, ann)
    assert " ERROR " not in server.log


def unapplied_migrations():
    executor = MigrationExecutor(connection)
    return executor.migration_plan(executor.loader.graph.leaf_nodes())


def check_accounts(server, stored, ann):
    assert "ann@example.org" in ann.get("/accounts/settings/").text
    ben = Browsing(server)
    assert ben.post("/accounts/login/", login="ben@example.org", password=stored["password"]).status == 302
    assert stored["waiting"] in ben.get("/").text


def check_results(stored, ann):
    for slug, record in stored["records"].items():
        assert json.loads(ann.get(f"/m/{slug}/record.json").text) == record
        assert record["seed"] in ann.get(f"/m/{slug}/").text
    then, now = (
        list(csv.DictReader(text.splitlines()))
        for text in (stored["history"], ann.get("/players/Ann/matches.csv").text)
    )
    assert len(then) == 3
    for old, new in zip(then, now, strict=True):
        del old["ended"]
        assert old.items() <= new.items()
    assert re.search(rf"\b{stored['rating']}\b", ann.get("/players/Ann/").text.replace(",", ""))


def check_daily_deal(stored, ann):
    squares_and_margin = re.search(r": (.+?)\. http", stored["daily"]["share"])[1]
    assert squares_and_margin in ann.get("/daily/").text
    before = Match.objects.count()
    ann.post("/daily/")
    assert Match.objects.count() == before


def check_waiting_room(stored, guest):
    room = f"/t/{stored['waiting']}/"
    page = guest.get(room).text
    for shown in ('data-phase="waiting"', "Zoë", "Remove Ben", "Classic", "30 s"):
        assert shown in page
    assert guest.post(room + "start/").status == 302
    dealt = guest.get(room).text
    assert len(re.findall("data-card=", re.search(r'<div id="hand".*?</div>', dealt, re.DOTALL)[0])) == 6


def check_match_in_play(site, stored, guest):
    playing = stored["playing"]
    assert "data-my-turn" in guest.get(f"/t/{playing['code']}/").text
    match = Match.objects.get(room__code=playing["code"])
    [person] = site.seat(match, playing=False, cookie=guest.cookie)
    wait_until(lambda: person.on_turn, what="the guest's turn")
    assert (person.furthest, list(person.hand)) == (playing["moves"], playing["hand"])
    person.playing, person.thinks = True, 0.02
    wait_until(Match.objects.filter(pk=match.pk, sequence=4).exists, 120, "the match to end and be counted")
    assert "Zoë" in guest.get(match.get_absolute_url()).text
