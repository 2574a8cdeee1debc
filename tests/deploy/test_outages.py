import json
from concurrent.futures import ThreadPoolExecutor
from http.cookies import SimpleCookie

import pytest

from durban_league.pages import THREADS
from tests.support import prepared
from tests.support.commands import fetch, own_data
from tests.support.processes import wait_until
from tests.support.server import Server
from tests.support.services import PostgreSQL, Redis


def health(server):
    response = fetch(server.url + "/healthz")
    return response.status, json.loads(response.content)


def wrong_password(server):
    """A page that needs the cache, for its rate limit, as well as the database."""
    cookies = SimpleCookie()
    for line in fetch(server.url + "/accounts/login/").headers.get_all("Set-Cookie"):
        cookies.load(line)
    name, token = next((name, cookie.value) for name, cookie in cookies.items() if name.endswith("_csrf"))
    form = f"login=nobody&password=wrong&csrfmiddlewaretoken={token}".encode()
    return fetch(server.url + "/accounts/login/", data=form, Cookie=f"{name}={token}")


@pytest.mark.long
def test_pages_outlast_redis_and_apologise_for_the_database(tmp_path):
    with (
        PostgreSQL() as database,
        Redis() as redis,
        Server(
            env=own_data(tmp_path, DATABASE_URL=prepared.copy_postgresql(database.url), REDIS_URL=redis.url)
        ) as server,
    ):
        assert health(server) == (200, {"database": "ok", "redis": "ok"})

        redis.crash()
        assert health(server) == (503, {"database": "ok", "redis": "down"})
        assert wrong_password(server).status == fetch(server.url + "/").status == 200
        redis.start()

        database.crash()
        assert health(server) == (503, {"database": "down", "redis": "ok"})
        page = fetch(server.url + "/", Cookie=f"sessionid={'x' * 32}")
        assert (page.status, page.headers["Retry-After"]) == (503, "5")
        assert b"Back in a moment" in page.content

        database.start()
        wait_until(lambda: health(server)[0] == 200, what="the pool to reconnect")
        assert wrong_password(server).status == 200

        with ThreadPoolExecutor(THREADS) as threads, database.frozen():
            pages = [threads.submit(fetch, server.url + "/leaderboard/") for _ in range(THREADS)]
            for _ in range(2):  # by the second, the pages hold every thread
                assert health(server) == (503, {"database": "down", "redis": "ok"})
            assert {page.result().status for page in pages} == {503}
        wait_until(lambda: health(server)[0] == 200, what="the database to answer")

        # With no request in between, the pool is full of dead connections.
        database.crash()
        database.start()
        assert fetch(server.url + "/").status == 200
        assert "Traceback" not in server.log
