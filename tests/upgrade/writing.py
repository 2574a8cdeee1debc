"""What the writers of data/ share. Each ran once, with its release's own code, and need not run again.

    mkdir /tmp/old && git archive RELEASE | tar -x -C /tmp/old && cd /tmp/old
    uv run --frozen python THIS_FOLDER/write_RELEASE.py sqlite
    uv run --frozen python THIS_FOLDER/write_RELEASE.py postgresql

What they import is that release's, whatever those modules hold today.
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
from django.conf import settings
from django.test import Client
from django.test.utils import setup_test_environment

from tests.support.services import PostgreSQL, postgresql_program

SECRET_KEY = "the-key-of-a-site-that-exists-only-in-the-upgrade-test"
PASSWORD = "eights are wild"


def signed_up(name):
    client = Client()
    client.post(
        "/accounts/signup/", {"username": name, "password1": PASSWORD, "email": f"{name}@example.org"}
    )
    return client


def write(release, use_the_site, **environment):
    """Dump the database that `use_the_site` fills, and beside it the facts that it returns."""
    database = sys.argv[1]
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        url = stack.enter_context(PostgreSQL()).url if database == "postgresql" else ""
        usual = {"DJANGO_SETTINGS_MODULE": "durban_league.settings", "DURBAN_SECRET_KEY": SECRET_KEY}
        os.environ.update(usual | environment, DURBAN_DATA_DIR=folder, DATABASE_URL=url)
        django.setup()
        setup_test_environment()
        facts = use_the_site()
        facts |= {"secret_key": settings.SECRET_KEY, "password": PASSWORD, "written_at": time.time()}
        lines = _postgresql_dump(url) if url else sqlite3.connect(f"{folder}/db.sqlite3").iterdump()
        data = Path(__file__).with_name("data") / release
        (data / f"{database}.sql").write_text("\n".join(lines) + "\n", encoding="utf-8")
        (data / f"{database}.json").write_text(json.dumps(facts) + "\n", encoding="utf-8")


def _postgresql_dump(url):
    """Without its comments, and the commands that only psql knows."""
    command = [postgresql_program("pg_dump"), "--no-owner", "--rows-per-insert=100", url]
    lines = subprocess.check_output(command, text=True).splitlines()
    return [line for line in lines if line and not line.startswith(("--", "\\"))]
