"""No header that a client can set changes a link, a redirect or a cookie."""

import http.client
import re

import pytest
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.test import Client

from tests.factories import make_player
from tests.support.processes import wait_until

ELSEWHERE = "elsewhere.invalid"
FORGED = {
    "Daphne-Root-Path": f"https://{ELSEWHERE}",
    "Script-Name": f"//{ELSEWHERE}",
    "X-Script-Name": f"//{ELSEWHERE}",
    "X-Forwarded-Prefix": f"//{ELSEWHERE}",
    "X-Forwarded-Host": ELSEWHERE,
    "X-Forwarded-Port": "6666",
    "X-Forwarded-Proto": "https",
    "Forwarded": f"host={ELSEWHERE};proto=https",
    "Referer": f"http://{ELSEWHERE}/",
    "HX-Current-URL": f"http://{ELSEWHERE}/",
    "X-Requested-With": "XMLHttpRequest",
    "Accept": "application/json",
}


def ask(server, path, host, form=None):
    token = "x" * 32
    headers = FORGED | {"Host": host, "Cookie": f"{settings.CSRF_COOKIE_NAME}={token}", "X-CSRFToken": token}
    link = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
    kind = {"Content-Type": "application/x-www-form-urlencoded"}
    link.request("POST" if form else "GET", path, form, headers | kind)
    with link.getresponse() as response:
        response.text = response.read().decode()
    link.close()
    return response


def mailed_link(server, host):
    make_player("Ann", email="ann@example.org")
    answer = ask(server, "/accounts/password/reset/", host, "email=ann@example.org")
    assert (answer.status, answer.headers["Location"]) == (302, "/accounts/password/reset/done/")
    return wait_until(lambda: re.findall(r"(\S+)/accounts/password/reset/key/", server.log), what="the mail")


def test_every_link_leads_to_the_public_address(start_server):
    site = "http://cards.example.org"
    server = start_server(env={"DURBAN_URL": site, "DURBAN_PROXY_COUNT": "1"})
    host = "cards.example.org:6666"
    assert mailed_link(server, host) == [site]
    for path in ("/", "/accounts/login/", "/admin/", "/rules"):
        answer = ask(server, path, host)
        assert answer.status < 400
        assert not re.search(rf"{ELSEWHERE}|:6666|https://cards|; Secure", f"{answer.headers}{answer.text}")
    assert ask(server, "/", ELSEWHERE).status == 400


def test_with_no_public_address_a_mailed_link_leads_to_where_the_server_listens(server):
    assert mailed_link(server, ELSEWHERE)[-1] == server.url


@pytest.mark.parametrize("target", ["//[", f"//{ELSEWHERE}/", f"/\\{ELSEWHERE}", "http://testserver:6666/"])
def test_a_log_in_leads_on_only_within_the_site(db, client, target):
    make_player("Ann", password="a long secret")
    assert client.get("/accounts/login/", {"next": target}).status_code == 200
    form = {"login": "Ann", "password": "a long secret", "next": target}
    assert client.post("/accounts/login/", form).url == "/"


def test_behind_a_proxy_that_it_was_not_told_of_the_page_and_the_log_name_the_setting(db, caplog):
    client = Client(enforce_csrf_checks=True, headers={"host": "cards.example.org"})
    page = client.post("/accounts/login/", headers={"origin": "https://cards.example.org"})
    assert (page.status_code, "DURBAN_URL" in page.text, "DURBAN_URL" in caplog.text) == (403, True, True)
    assert "DURBAN_URL" not in client.post("/accounts/login/").text


def test_after_a_change_of_address_old_links_lead_on_and_a_guest_comes_along(db, settings):
    old, new = Client(headers={"host": "192.168.1.20:8000"}), Client(headers={"host": "new.example.org"})
    room = old.post("/play/").url
    guest = old.session[SESSION_KEY]
    settings.SITE_URL, settings.ALLOWED_HOSTS = "http://new.example.org", ["new.example.org"]
    settings.OLD_HOST = "old.example.org"

    assert Client().get("/rules/?a=1", HTTP_HOST="old.example.org").url == "http://new.example.org/rules/?a=1"
    assert Client().get("/rules/", HTTP_HOST=ELSEWHERE).status_code == 400
    old.get(room)  # not followed, so it is offered again
    new.post(old.get(room).url.removeprefix(settings.SITE_URL))
    assert new.session[SESSION_KEY] == guest
    assert old.get(room).url == settings.SITE_URL + room
