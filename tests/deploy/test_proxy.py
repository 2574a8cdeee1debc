"""deploy/Caddyfile, run for real in front of the app."""

import contextlib
import os
import shutil
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from socket import create_connection
from threading import Event
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from games.models import Entry
from tests.support.browsing import Browsing
from tests.support.commands import fetch
from tests.support.processes import ROOT, free_port, missing, wait_until
from tests.support.table import expect_live, take_turn

# Keeps Caddy on loopback and out of the system's trust store. It makes its own certificate for an address.
LOCAL = "{\n admin off\n skip_install_trust\n auto_https disable_redirects\n default_bind 127.0.0.1\n"


@pytest.fixture
def site(start_server, tmp_path):
    url = f"https://127.0.0.1:{free_port()}"
    server = start_server(env={"DURBAN_URL": url})
    with caddy(tmp_path, url, server.port):
        server.public_url = url
        server.tls = wait_until(lambda: trusted(url, tmp_path), what="Caddy's certificate")
        yield server


@contextlib.contextmanager
def caddy(tmp_path, url, port):
    if not shutil.which("caddy"):
        missing("This needs caddy on PATH, such as Debian's package caddy.")
    (tmp_path / "Caddyfile").write_text((ROOT / "deploy/Caddyfile").read_text().replace("{\n", LOCAL, 1))
    env = {"DURBAN_URL": url, "DURBAN_UPSTREAMS": f"127.0.0.1:{port}"}
    env |= dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(tmp_path))
    with subprocess.Popen(["caddy", "run"], cwd=tmp_path, env=os.environ | env) as process:
        try:
            yield
        finally:
            process.kill()


def trusted(url, folder):
    try:
        context = ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
        fetch(url + "/healthz", context=context)
    except OSError:
        return None
    return context


def test_a_guest_plays_through_the_proxy_over_tls(site, new_page):
    page = new_page(base_url=site.public_url, ignore_https_errors=True)
    # Caddy takes this for the app's failure, and must go on using the app all the same.
    address = ("127.0.0.1", int(site.public_url.rpartition(":")[2]))
    with site.tls.wrap_socket(create_connection(address), server_hostname="127.0.0.1") as stranger:
        stranger.sendall(b"PUT / HTTP/1.1\r\nHost: 127.0.0.1\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n")
        assert stranger.recv(12) == b"HTTP/1.1 502"

    with page.expect_websocket() as socket:
        page.goto("/")
        page.get_by_role("button", name="Play now").first.click()
    assert socket.value.url.startswith("wss://")
    expect_live(page)
    expect(page.locator("#status[data-my-turn]")).to_be_visible()
    take_turn(page)
    assert Entry.objects.filter(kind=Entry.Kind.MOVE, actor=Entry.Actor.PLAYER).count() == 1

    # A visitor's own word for the scheme or the host is not taken.
    response = fetch(site.public_url + "/admin/login/", context=site.tls, X_Forwarded_Proto="http")
    assert response.status == 200
    assert response.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert "Secure" in response.headers["Set-Cookie"]
    assert fetch(site.url + "/", Host="elsewhere.test").status == 400


@pytest.fixture
def behind_a_cdn(start_server, tmp_path):
    """The app, and Caddy before it. The test plays the CDN."""
    front = SimpleNamespace(port=free_port())
    front.url = f"http://127.0.0.1:{front.port}"
    server = start_server(env={"DURBAN_URL": front.url, "DURBAN_PROXY_COUNT": "2"})

    def answers():
        with contextlib.suppress(OSError):
            return fetch(front.url + "/healthz").status == 200

    with caddy(tmp_path, front.url, server.port):
        wait_until(answers, what="Caddy")
        yield server, front


def test_no_form_is_lost_while_the_app_restarts(behind_a_cdn):
    server, front = behind_a_cdn
    restarted, statuses = Event(), []
    visitor = Browsing(front)
    visitor.get("/accounts/login/")
    token = next(value for name, value in visitor.cookies.items() if name.endswith("_csrf"))

    def keep_sending():
        # A form that lost its body would fail the CSRF check.
        form = f"csrfmiddlewaretoken={token}".encode()
        while not restarted.is_set():
            statuses.append(fetch(front.url + "/accounts/signup/", form, Cookie=visitor.cookie).status)

    with ThreadPoolExecutor() as threads:
        senders = [threads.submit(keep_sending) for _ in range(2)]
        try:
            wait_until(lambda: len(statuses) > 4, what="forms to be answered")
            server.process.terminate()
            server.process.wait()
            server.start()
        finally:
            restarted.set()
    assert [sender.exception() for sender in senders] == [None, None]
    assert set(statuses) == {200}


def test_a_cdns_word_for_the_visitor_reaches_the_app_and_its_absence_is_reported(behind_a_cdn):
    server, front = behind_a_cdn
    fetch(front.url + "/rules/", X_Forwarded_For="203.0.113.9")
    assert "DURBAN_PROXY_COUNT" not in server.log
    for _ in range(2):
        fetch(front.url + "/rules/")
    assert server.log.count("DURBAN_PROXY_COUNT is 2") == 1
