import contextlib

import environ
import pytest
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.db import connections

from tests.faults.players import Person
from tests.support import prepared
from tests.support.commands import own_data
from tests.support.server import Server
from tests.support.services import PostgreSQL, Redis


class Site:
    """Servers, services and data that a test may break. The ORM is pointed at its database."""

    def __init__(self, stack, folder):
        self.stack, self.folder = stack, folder
        self.servers, self.people = [], []
        self.postgresql = self.redis = None
        self.env = own_data(folder, DURBAN_SECRET_KEY=settings.SECRET_KEY)

    def on_sqlite(self):
        name = self.folder / "db.sqlite3"
        options = {"transaction_mode": "IMMEDIATE", "timeout": 20}
        point_orm_at({"ENGINE": "django.db.backends.sqlite3", "NAME": name, "OPTIONS": options})
        return self

    def on_postgresql(self, database="durban"):
        if not self.postgresql:
            self.postgresql = self.stack.enter_context(PostgreSQL())
            self.redis = self.stack.enter_context(Redis())
        self.env |= {"DATABASE_URL": self.postgresql.new_database(database), "REDIS_URL": self.redis.url}
        point_orm_at(environ.Env.db_url_config(self.env["DATABASE_URL"]))
        return self

    def serve(self, workers=1):
        """Each worker has its own port, so that a test decides which one a seat uses."""
        empty = not connections["default"].introspection.table_names()
        connections["default"].close()
        if empty and self.env["DATABASE_URL"]:
            prepared.copy_postgresql(self.env["DATABASE_URL"])
        elif empty:
            prepared.copy_sqlite(self.folder)
        for _ in range(workers):
            self.servers.append(self.stack.enter_context(Server(env=self.env)))
        return self

    def seat(self, match, playing=True, cookie=None):
        """The match's people, dealt round the workers."""
        people = [
            Person(participant, self.servers, participant.seat % len(self.servers), playing)
            for participant in match.participants.exclude(player=None)
        ]
        for person in people:
            person.cookie = cookie or person.cookie
            self.people.append(person)
            person.start()
        return people


def point_orm_at(database):
    connections["default"].close()
    connections.settings["default"] = connections.configure_settings({"default": database})["default"]
    del connections["default"]
    ContentType.objects.clear_cache()


@pytest.fixture
def site(tmp_path, django_db_blocker):
    suites = connections["default"]
    with django_db_blocker.unblock(), contextlib.ExitStack() as stack:
        site = Site(stack, tmp_path)
        yield site
        for person in site.people:
            person.leaving.set()
        point_orm_at(suites.settings_dict)
    connections["default"] = suites


@pytest.fixture
def here(site, settings):
    """A site whose commands run in this process, which is much quicker. It has no database yet."""
    settings.DATA_DIR = site.folder = site.folder / "data"
    settings.SECRET_KEY_FILE, settings.DAILY_BACKUPS = site.folder / "secret-key", True
    site.folder.mkdir()
    return site.on_sqlite()
