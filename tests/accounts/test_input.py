"""Arbitrary values, wrong methods and missing CSRF tokens at the account, standings and admin pages."""

from urllib.parse import quote

import pytest
from django.core.cache import cache
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st

from accounts import transfer
from accounts.models import Player
from tests.factories import make_guest
from tests.support.arbitrary import VALUES, arbitrary, encoded
from tests.support.results import ended, standings
from tests.support.rooms import everything

pytestmark = pytest.mark.django_db

FORMS = {
    "/accounts/signup/": ["username", "password1", "email", "next"],
    "/accounts/login/": ["login", "password", "next"],
    "/accounts/logout/": ["next"],
    "/accounts/password/reset/": ["email", "next"],
    "/accounts/password/change/": ["oldpassword", "password1", "password2"],
    "/accounts/email/": ["email", "password"],
    "/accounts/settings/": ["nickname", "avatar", "sort_by", "sound"],
    "/accounts/delete/": ["password"],
}
QUERIES = {
    "/leaderboard/": ["board", "period", "against", "page"],
    "/players/Ann/": ["preset", "against", "page"],
    "/accounts/login/": ["next"],
    "/accounts/signup/": ["next", "email"],
    "/admin/login/": ["next"],
    "/admin/games/match/": ["q", "p", "o", "state", "preset", "seed"],
    "/admin/accounts/player/": ["q", "p", "o", "kind", "password"],
}
PATHS = [
    "/players/{}/",
    "/players/{}/matches.csv",
    "/m/{}/",
    "/m/{}/record.json",
    "/t/{}/other-browser/",
    "/t/ABCDEF/other-browser/{}/",
    "/accounts/password/reset/key/{0}-{0}/",
    "/admin/games/match/{}/change/",
    "/admin/accounts/player/{}/password/",
]


@pytest.fixture
def match(ann, ben):
    return ended(ann, ben, rated=True)


def stored(players=Player.objects):
    return list(players.order_by("pk").values()), standings(), everything()


@pytest.mark.parametrize("path", FORMS)
@arbitrary
@given(data=st.data())
def test_a_form_is_either_obeyed_or_changes_nothing(browser, match, ann, path, data):
    cache.clear()
    with transaction.atomic():
        visitor = data.draw(st.sampled_from([None, ann, make_guest()]))
        client, others = browser(visitor), Player.objects.filter(username="Ben")
        before, others_before = stored(), stored(others)
        body = data.draw(encoded(FORMS[path]))
        response = client.post(path, body, content_type="application/x-www-form-urlencoded")
        assert response.status_code in (200, 302)
        assert stored(others) == others_before
        if response.status_code == 200:
            assert (response.context["form"].errors != {}, stored()) == (True, before)
        transaction.set_rollback(True)


@pytest.mark.parametrize("path", QUERIES)
@arbitrary
@given(data=st.data())
def test_any_query_string_gets_an_answer_and_changes_nothing(client, admin_client, match, path, data):
    before = stored()
    visitor = admin_client if path.endswith(("match/", "player/")) else client
    assert visitor.get(f"{path}?{data.draw(encoded(QUERIES[path]))}").status_code in (200, 302, 400, 404)
    assert stored() == before


@pytest.mark.parametrize("path", PATHS)
@arbitrary
@given(value=VALUES)
def test_any_address_gets_an_answer(admin_client, path, value):
    part = quote(value if isinstance(value, bytes) else str(value), safe="")
    assert admin_client.get(path.format(part)).status_code in (200, 301, 302, 404, 410)


def test_pages_that_only_show_refuse_a_post(browser, ann, match):
    paths = [f"/m/{match.slug}/", f"/m/{match.slug}/record.json", "/players/Ann/", "/players/Ann/matches.csv"]
    for path in [*paths, "/leaderboard/", "/accounts/data.json", "/t/ABCDEF/other-browser/", "/admin/login/"]:
        assert browser(ann).post(path).status_code == 405, path


def test_every_form_needs_its_csrf_token_and_no_get_changes_anything(browser, ann):
    client = browser(ann, enforce_csrf_checks=True)
    paths = [*FORMS, f"/t/ABCDEF/other-browser/{transfer.issue(make_guest())}/"]
    before = stored()
    for path in paths:
        assert (client.get(path).status_code < 400, client.post(path).status_code) == (True, 403), path
    assert stored() == before
