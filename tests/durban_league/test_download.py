import socket
from datetime import timedelta
from http.client import HTTPResponse
from urllib.parse import urlencode

import pytest
from asgiref.sync import async_to_sync
from django.contrib.admin.models import LogEntry
from pytest_django.asserts import assertContains

from accounts.models import Submission
from durban_league.data import daily, folders
from tests.support.commands import fetch

URL, RIGHT = "/admin/backup/", {"password": "password"}
CONTENT = b"every account" * 10_000


@pytest.fixture
def backup():
    folders.local().mkdir(exist_ok=True)
    path = folders.new(folders.local(), daily.DAILY, 1)
    path.write_bytes(CONTENT)
    yield path
    path.unlink()


@async_to_sync
async def body(response):
    return b"".join([chunk async for chunk in response])


def test_a_superuser_gets_it_for_their_password_and_nothing_keeps_it(admin_client, backup, settings):
    admin_client.cookies[settings.BROWSER_COOKIE_NAME] = "a" * 32
    assertContains(admin_client.get(URL, RIGHT), "Your password")
    for _ in range(2):
        response = admin_client.post(URL, RIGHT | {"submit_key": "1"}, headers={"Accept-Encoding": "gzip"})
        assert body(response) == CONTENT
    assert backup.name in response["Content-Disposition"]
    assert "no-store" in response["Cache-Control"]
    assert admin_client.post(URL, RIGHT, headers={"HX-Request": "true"}).status_code == 403
    assert not Submission.objects.exists()
    assert LogEntry.objects.filter(change_message__contains=backup.name).count() == 2


@pytest.mark.parametrize("hours", [-1, 1])
def test_the_page_says_when_the_backup_is_older_than_the_admin(admin_client, admin_user, backup, hours):
    admin_user.date_joined = daily.latest().time + timedelta(hours=hours)
    admin_user.save()
    assert ("you are not in it" in admin_client.get(URL).text) == (hours > 0)


def test_guessing_is_limited(admin_client, backup):
    for _ in range(10):
        assertContains(admin_client.post(URL, {"password": "guess"}), "not your password")
    assertContains(admin_client.post(URL, RIGHT), "Too many wrong passwords")
    assert not LogEntry.objects.exists()


def test_nobody_else_gets_it(browser, ann, ben, backup):
    ben.is_staff = True
    ben.set_password("password")
    ben.save()
    assert [browser(who).post(URL, RIGHT).status_code for who in (None, ann, ben)] == [302, 302, 403]


def test_with_no_backup_the_page_says_so(admin_client):
    assertContains(admin_client.post(URL, RIGHT), "no backup yet")


def test_a_slow_download_does_not_fill_the_servers_memory(server, admin_client, backup, settings):
    size = 80 * 1024**2
    with backup.open("wb") as file:
        file.truncate(size)
    admin_client.get(URL)
    cookies = {name: cookie.value for name, cookie in admin_client.cookies.items()}
    form = urlencode(RIGHT | {"csrfmiddlewaretoken": cookies[settings.CSRF_COOKIE_NAME]})
    request = (
        f"POST {URL} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/x-www-form-urlencoded\r\n"
        f"Cookie: {'; '.join(map('='.join, cookies.items()))}\r\nContent-Length: {len(form)}\r\n\r\n{form}"
    )
    [worker] = server.workers
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as link:
        link.sendall(request.encode())
        response = HTTPResponse(link)
        response.begin()
        for _ in range(20):
            assert fetch(f"{server.url}/healthz").status == 200
        [read] = [file.position for file in worker.open_files() if file.path == str(backup)]
        assert read < size / 8
        assert len(response.read()) == size
