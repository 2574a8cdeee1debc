"""Fixtures for tests that need a real server or a real browser.

    def test_the_rules_page(new_page):
        page = new_page(viewport=(844, 390), player=someone)  # a fresh browser, logged in
        page.goto("/rules/")
        assert_accessible(page)  # from tests.support.browser

The server shares the test database, so a test can make rows and read them through the ORM.
"""

import gc
import os
from contextlib import ExitStack

import pytest
from django.conf import settings
from django.core.cache import cache
from django.db import connection
from django.test import Client

from tests.support import emptying, prepared
from tests.support.browser import PHONE, Chromium, open_context
from tests.support.results import member
from tests.support.server import Server, suite_environment
from tests.support.services import new_database


def pytest_addoption(parser):
    parser.addoption("--faults", choices=["short", "long"], default="short", help="the fault run's length")
    parser.addoption("--fault-seed", type=int, default=8, help="orders the faults")


def pytest_configure():
    # Commands that tests start get the real settings, on the scratch data folder.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.support.command_settings"


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since many tests wait for a server."""
    return (yield) + 1


def pytest_itemcollected(item):
    if "new_page" in item.fixturenames:
        item.add_marker("browser")
    if item.get_closest_marker("django_db") or "django_db_setup" in item.fixturenames:
        item.add_marker("database")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Groups the tests that share the browser and the server, so that each starts once. Long tests lead
    their group, so that no process is left with one at the end."""

    def place(item):
        shared = [name in item.fixturenames for name in ("new_page", "start_server", "server")]
        return shared, item.get_closest_marker("long") is None

    items.sort(key=place)


def pytest_collection_finish():
    # Modules and tests live for the whole run, so the garbage collector need not go through them again.
    gc.freeze()


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """Django finds a migrated database waiting."""
    if connection.vendor == "sqlite":
        prepared.copy_sqlite(settings.DATA_DIR)
    else:
        name = connection.settings_dict["TEST"]["NAME"] or f"test_{connection.settings_dict['NAME']}"
        prepared.copy_postgresql(new_database(os.environ["TEST_DATABASE_URL"], name))
    return True


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with ExitStack() as stack:
        with django_db_blocker.unblock():
            stack.enter_context(emptying.quickly())
        yield


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    """Each process has its own SQLite file already, and its server would not find a renamed one."""
    if connection.vendor != "sqlite":
        request.getfixturevalue("django_db_modify_db_settings_parallel_suffix")


@pytest.fixture(scope="session")
def _shared():
    servers, chromium = [], Chromium()
    yield servers, chromium
    chromium.stop()


@pytest.fixture(autouse=True)
def _isolated(request, _shared):
    """A server left running would play the matches of tests that did not ask for one."""
    servers, chromium = _shared
    if servers and not _uses_shared_server(request):
        servers[0].kill()
    if "new_page" in request.fixturenames:
        chromium.start()
    else:
        chromium.stop()
    cache.clear()


def _uses_shared_server(request):
    names = request.fixturenames
    return "server" in names or ("new_page" in names and "start_server" not in names)


@pytest.fixture(scope="session")
def _shared_server(_shared, django_db_setup):
    server = Server(env=suite_environment())
    _shared[0].append(server)
    yield server
    server.kill()


@pytest.fixture
def server(_shared_server, transactional_db):
    """The server that most tests share, at `server.url`, with bots that do not pause."""
    if not _shared_server.running:
        _shared_server.start()
    before = len(_shared_server.log)
    yield _shared_server
    print(_shared_server.log[before:])
    if connection.vendor == "postgresql":
        # If emptying the tables deadlocks with a bot's move, the bot gives way.
        connection.cursor().execute("SET deadlock_timeout = '30s'")


@pytest.fixture
def start_server(transactional_db):
    """`start_server(*flags, env={...})` gives a test its own server, to kill and restart. Use it in place
    of `server`."""
    started = []

    def start(*flags, env=None):
        started.append(Server(*flags, env=suite_environment() | (env or {})))
        return started[-1].start()

    start.started = started
    yield start
    for one in started:
        one.kill()
        print(one.log)


@pytest.fixture
def new_page(request, _shared, transactional_db):
    """Each call is a new visitor with their own cookies. A script error or CSP violation fails the test.

    Paths are relative to the test's latest own server, or else the shared one. Other keywords go to
    Playwright's `new_context`.
    """
    own = request.getfixturevalue("start_server").started if "start_server" in request.fixturenames else None
    servers = [request.getfixturevalue("server")] if own is None else own
    contexts, problems = [], []

    def open_page(viewport=PHONE, player=None, **options):
        url = options.pop("base_url", None) or servers[-1].url
        contexts.append(open_context(_shared[1].browser, url, problems, viewport, player, **options))
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not problems, "\n".join(problems)


@pytest.fixture
def ann(db):
    return member("Ann")


@pytest.fixture
def ben(db):
    return member("Ben")


@pytest.fixture
def browser(db):
    """`browser(player)` is a client logged in as them; `browser()` is a stranger's."""

    def open_browser(player=None, **options):
        client = Client(**options)
        if player:
            client.force_login(player)
        return client

    return open_browser
