"""Arbitrary values at every form and query string of the lobby."""

from urllib.parse import quote

import pytest
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st

from games.models import Room
from games.rooms import Setup
from games.rooms.choosing.forms import SetupForm
from games.rooms.choosing.rules_form import RulesForm
from tests.factories import make_guest, make_room
from tests.support.arbitrary import VALUES, arbitrary, encoded
from tests.support.rooms import everything, fresh

FORMS = {
    "/play/": ["preset", "size", "length", "level"],
    "/quick/": ["preset", "size"],
    "/new/": [*SetupForm.base_fields, "nickname", "save_as"],
    "/rules/saved/": [*RulesForm.base_fields, "save_as"],
    "/t/{own}/settings/": list(SetupForm.base_fields),
    "/t/{own}/name/": ["nickname"],
    "/t/{own}/ready/": ["seen"],
    "/t/{own}/bots/": ["level"],
    "/t/{other}/join/": ["nickname", "seen"],
}
QUERIES = {
    "/join/": ["code"],
    "/tables/": ["shown"],
    "/rules/": list(RulesForm.base_fields),
    "/new/": ["public", "game"],
}


@pytest.fixture
def scene(client):
    """A guest who owns a room, beside someone else's."""
    guest = make_guest()
    client.force_login(guest)
    return {"own": make_room(guest, bots=1), "other": make_room()}


@pytest.mark.parametrize("route", FORMS)
@arbitrary
@given(data=st.data())
def test_a_form_is_either_obeyed_or_changes_nothing(client, scene, route, data):
    body = data.draw(encoded(FORMS[route]))
    with transaction.atomic():
        before = everything()
        response = client.post(route.format(**scene), body, content_type="application/x-www-form-urlencoded")
        assert response.status_code in (200, 302, 409)
        if response.status_code != 302:
            assert everything() == before
        assert all(Setup.of(room) for room in Room.objects.all())
        assert Setup.of(fresh(scene["other"])) == Setup.of(scene["other"])
        transaction.set_rollback(True)


@pytest.mark.parametrize("route", QUERIES)
@arbitrary
@given(data=st.data())
def test_a_query_string_always_gets_a_page(client, route, data):
    assert client.get(f"{route}?{data.draw(encoded(QUERIES[route]))}").status_code == 200


@arbitrary
@given(code=VALUES, seat=st.integers(min_value=10**6) | st.just(10**40))
def test_a_made_up_code_or_seat_changes_nothing(client, scene, code, seat):
    before = everything()
    text = code if isinstance(code, bytes) else str(code)
    assert client.get(f"/t/{quote(text, safe='')}/").status_code == 404
    for act in ("remove", "level"):
        assert client.post(f"/t/{scene['own']}/seats/{seat}/{act}/").status_code == 409
    assert everything() == before
