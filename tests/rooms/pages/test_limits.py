import pytest
from django.test import RequestFactory
from pytest_django.asserts import assertContains

from accounts import guests
from accounts.limits import client_address
from accounts.models import Player
from games.models import Room
from games.rooms import access
from tests.factories import make_room


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Limits count in fixed periods, so the time is held still within one."""

    class Clock:
        now = 6000

        def time(self):
            return self.now

    monkeypatch.setattr("accounts.limits.time", held := Clock())
    return held


def use_up(limit, who, leaving=0):
    for _ in range(limit.most - leaving):
        limit.count(who)


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "203.0.113.9", "127.0.0.1"),
        (1, "198.51.100.1, 203.0.113.9", "203.0.113.9"),
        (2, "198.51.100.1, 203.0.113.9, 10.0.0.2", "203.0.113.9"),
        (1, "", "127.0.0.1"),
        (2, "203.0.113.9", "127.0.0.1"),
        (1, "2001:db8:1:2:aaaa::7", "2001:db8:1:2::/64"),
        (1, "::ffff:203.0.113.9", "203.0.113.9"),
        (1, "not an address", "unknown"),
    ],
)
def test_only_our_own_proxies_are_believed_about_the_address(settings, proxies, forwarded, address):
    settings.PROXY_COUNT = proxies
    assert client_address(RequestFactory().get("/", headers={"X-Forwarded-For": forwarded})) == address


def test_past_the_limit_an_address_gets_no_new_guests_until_the_period_ends(browser, ann, clock):
    use_up(guests.NEW_GUESTS, "127.0.0.1", leaving=1)
    last = browser()
    assert last.post("/play/").status_code == 302
    for route in ("/play/", "/new/", "/quick/", f"/t/{make_room(ann).code}/join/"):
        assertContains(browser().post(route), "Too many new guests", status_code=429)
    assert Player.objects.count() == 2
    assert browser().post("/play/")["Retry-After"] == "600"
    assert (
        last.post("/play/").status_code == browser(REMOTE_ADDR="192.0.2.1").post("/play/").status_code == 302
    )
    clock.now += 600
    assert browser().post("/play/").status_code == 302


def test_past_the_limit_a_right_code_and_a_wrong_one_look_the_same(client):
    code = make_room().code
    use_up(access.WRONG_CODES, "127.0.0.1", leaving=2)
    assert client.get(f"/t/{code}/").status_code == 200
    assert client.get("/t/AAAAAA/qr.svg").status_code == 404
    assertContains(client.get("/join/", {"code": "AAAAAA"}), "There is no room")
    for guess in (code, "AAAAAA"):
        for route in ("/t/{}/", "/t/{}/waiting/", "/t/{}/rules/", "/t/{}/settings/", "/join/?code={}"):
            assertContains(client.get(route.format(guess)), "Too many wrong room codes", status_code=429)
        assert client.post(f"/t/{guess}/leave/").status_code == 429


def test_a_guesser_on_the_same_network_locks_nobody_out_of_their_own_or_a_public_room(browser, ann):
    own, public = make_room(ann), make_room(public=True)
    use_up(access.WRONG_CODES, "127.0.0.1")
    assert browser(ann).get(f"/t/{own.code}/").status_code == 200
    assert browser().get(f"/t/{public.code}/").status_code == 200


def test_past_the_limit_a_player_opens_no_more_rooms_and_loses_nothing_typed(browser, ann, ben):
    use_up(access.NEW_ROOMS, ann.pk)
    for route in ("/play/", "/quick/"):
        assertContains(browser(ann).post(route), "a great many rooms", status_code=429)
    assertContains(browser(ann).post("/new/", {"wild_points": "77"}), 'value="77"', status_code=429)
    assert not Room.objects.exists()
    assert browser(ben).post("/play/").status_code == 302


def test_pages_work_while_redis_is_away(client, settings, tmp_path):
    backend = "durban_league.cache.ForgivingRedisCache"
    settings.CACHES = {"default": {"BACKEND": backend, "LOCATION": f"unix://{tmp_path}/absent"}}
    assert client.post("/play/", follow=True).status_code == 200
    assert client.get("/t/AAAAAA/").status_code == 404
