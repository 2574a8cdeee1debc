from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts.guests import create_guest
from games.consumers.admission import identify
from tests.support.browser import session_key

pytestmark = pytest.mark.django_db


def holding(**cookies):
    client = Client(enforce_csrf_checks=True)
    client.cookies.load(cookies)
    return client


def test_a_guest_with_only_the_old_cookie_is_known_to_pages_and_sockets_and_gets_the_new_one():
    guest = create_guest("Zoe")
    key = session_key(guest)
    assert identify({"cookie": f"sessionid={key}"}) == (guest, key)
    page = holding(sessionid=key).get("/")
    assert page.wsgi_request.user == guest
    assert page.cookies[settings.SESSION_COOKIE_NAME].value == key
    assert "sessionid" not in page.cookies


def test_a_page_opened_under_the_old_cookies_still_posts_and_logging_out_ends_the_old_login(ann):
    client = holding(sessionid=session_key(ann), csrftoken="x" * 32)
    assert client.post("/accounts/logout/", {"csrfmiddlewaretoken": "x" * 32}).status_code == 302
    assert client.get("/").wsgi_request.user.is_anonymous


@pytest.mark.parametrize("theirs", ["y" * 32, "a:signed.cookie", "\0"])
def test_another_sites_cookies_are_neither_trusted_nor_touched(theirs):
    client = holding(sessionid=theirs, csrftoken="x" * 32, messages="theirs")
    assert client.post("/play/", {"csrfmiddlewaretoken": "x" * 32}).status_code == 403
    assert client.get("/").wsgi_request.user.is_anonymous
    kept = {name: cookie.value for name, cookie in client.cookies.items() if not name.startswith("durban_")}
    assert kept == {"sessionid": theirs, "csrftoken": "x" * 32, "messages": "theirs"}


def test_coming_renews_a_login_and_its_cookies_but_not_on_every_request():
    guest = create_guest("Zoe")
    kept = {settings.SESSION_COOKIE_NAME: session_key(guest), settings.BROWSER_COOKIE_NAME: "secret"}
    client = holding(**kept)
    Session.objects.update(expire_date=timezone.now() + timedelta(days=5))
    assert not client.get("/robots.txt").cookies
    renewed = client.get("/").cookies
    assert {name: renewed[name].value for name in kept} == kept
    assert all(360 < renewed[name]["max-age"] / 86400 <= 400 for name in (*kept, settings.CSRF_COOKIE_NAME))
    expires = Session.objects.get().expire_date
    assert expires > timezone.now() + timedelta(days=364)
    assert kept.keys().isdisjoint(client.get("/").cookies)
    assert Session.objects.get().expire_date == expires
