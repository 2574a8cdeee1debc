"""Writes data/ with the first release's own code. It ran once, and need not run again.

    mkdir /tmp/first && git archive dd78670 | tar -x -C /tmp/first && cd /tmp/first
    uv run --frozen python THIS_FILE sqlite
    uv run --frozen python THIS_FILE postgresql

What it imports is that release's, whatever those modules hold today.
"""

import contextlib
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import django

from tests.support.processes import wait_until
from tests.support.services import PostgreSQL, postgresql_program

DATA = Path(__file__).with_name("data")
SECRET_KEY = "the-key-of-a-site-that-exists-only-in-the-upgrade-test"
PASSWORD = "eights are wild"


def use_the_site(server):
    from django.contrib.auth import get_user
    from django.test import Client

    from games import live
    from games.models import DailyDeal, Match, Rating, Room
    from tests.factories import make_finished_match
    from tests.faults.players import Person

    def room_at(response):
        return Room.objects.get(code=response.url.split("/")[2])

    ann, ben, guest = Client(), Client(), Client()
    for client, name in ((ann, "Ann"), (ben, "Ben")):
        client.post(
            "/accounts/signup/", {"username": name, "password1": PASSWORD, "email": f"{name}@example.org"}
        )
    rated = [make_finished_match(get_user(ann), get_user(ben), public=True) for _ in range(2)]

    form = {"nickname": "Zoë", "preset": "classic", "size": 5, "timer": 30, "hand_size": 6}
    waiting = room_at(guest.post("/new/", form))
    ben.post(f"/t/{waiting.code}/join/")

    playing = room_at(
        guest.post("/new/", {"preset": "durban", "timer": "none", "end_by": "rounds", "end_at": 1})
    )
    guest.post(f"/t/{playing.code}/bots/", {"level": "normal"})
    guest.post(f"/t/{playing.code}/start/")
    playing.refresh_from_db()
    person = Person(playing.match.participants.get(player=get_user(guest)), [server], 0, playing=True)
    person.start()
    wait_until(lambda: person.furthest >= 4, 120)
    person.playing = False
    time.sleep(2)
    assert person.on_turn

    daily = room_at(ann.post("/daily/")).match
    live.play_out(daily)
    wait_until(lambda: Match.objects.exclude(sequence=None).count() == 3)
    return {
        "secret_key": SECRET_KEY,
        "password": PASSWORD,
        "written_at": time.time(),
        "cookies": {name: one.cookies["sessionid"].value for name, one in (("Ann", ann), ("Zoë", guest))},
        "waiting": waiting.code,
        "playing": {"code": playing.code, "moves": person.furthest, "hand": person.hand},
        "records": {match.slug: ann.get(f"/m/{match.slug}/record.json").json() for match in [*rated, daily]},
        "history": ann.get("/players/Ann/matches.csv").getvalue().decode("utf-8-sig"),
        "rating": Rating.objects.get(player=get_user(ann)).points,
        "daily": {"par": sum(DailyDeal.objects.get().par), "share": ann.get("/daily/").context["share"]},
    }


def main(database):
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        url = stack.enter_context(PostgreSQL()).url if database == "postgresql" else ""
        os.environ.update(
            DJANGO_SETTINGS_MODULE="durban_league.settings",
            DURBAN_DATA_DIR=folder,
            DURBAN_SECRET_KEY=SECRET_KEY,
            DURBAN_PACE="0",
            DATABASE_URL=url,
        )
        django.setup()
        from django.test.utils import setup_test_environment

        from tests.support.server import Server

        setup_test_environment()
        with Server() as server:
            facts = use_the_site(server)
        if url:
            command = [postgresql_program("pg_dump"), "--no-owner", "--rows-per-insert=100", url]
            lines = subprocess.check_output(command, text=True).splitlines()
            # Without its comments, and the commands that only psql knows.
            lines = [line for line in lines if line and not line.startswith(("--", "\\"))]
        else:
            lines = sqlite3.connect(f"{folder}/db.sqlite3").iterdump()
        (DATA / f"{database}.sql").write_text("\n".join(lines) + "\n", encoding="utf-8")
        (DATA / f"{database}.json").write_text(json.dumps(facts) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
