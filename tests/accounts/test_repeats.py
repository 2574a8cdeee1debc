"""Clients here have no script: they post a page's form as it was served."""

import copy
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.conf import settings
from django.core import mail
from django.db import OperationalError, connections
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains

from accounts import repeats, transfer
from accounts.guests import create_guest
from accounts.models import Player, Submission
from games import rooms
from games.models import Room, Ticket
from games.rooms import Setup
from tests.support.results import member

PASSWORD = "a long secret"
SOLO = {"preset": "durban", "size": 4, "level": "normal"}

pytestmark = pytest.mark.django_db


def visitor(player=None):
    client = Client(enforce_csrf_checks=True, headers={"Accept": "text/html"})
    if player:
        client.force_login(player)
    return client


def form(client, page, **fields):
    html = client.get(page, follow=True).text
    return {"csrfmiddlewaretoken": re.search(r'"csrfmiddlewaretoken" value="(\w+)"', html)[1], **fields}


def twin(client):
    """The same browser as it is now. What the twin is sent, the browser never gets."""
    other = visitor()
    other.cookies = copy.deepcopy(client.cookies)
    return other


def logged_in(client):
    return client.get("/rules/").wsgi_request.user


@pytest.fixture
def room(ann):
    return rooms.create(ann, Setup())


@pytest.fixture
def cat():
    player = member("Cat")
    player.email = "cat@example.org"
    player.set_password(PASSWORD)
    player.save()
    return player


@pytest.fixture(params=["lost", "arrived"])
def twice(request):
    """Posts twice, with the first answer lost or not, and returns the second."""

    def post(client, path, data, **options):
        first = (twin(client) if request.param == "lost" else client).post(path, data, **options)
        second = client.post(path, data, **options)
        assert (second.status_code, second.get("Location")) == (first.status_code, first.get("Location"))
        return second

    return post


def test_a_first_visitor_joins_once(room, twice):
    client, page = visitor(), room.get_absolute_url()
    twice(client, page + "join/", form(client, page, nickname="Zoe"))
    assert [seat.name for seat in room.seats.all()] == ["Ann", "Zoe"]
    assert logged_in(client) == Player.objects.get(is_guest=True)


@pytest.mark.parametrize(("path", "made"), [("/play/", Room), ("/quick/", Ticket), ("/daily/", Room)])
def test_a_first_visitor_gets_one_game(path, made, twice):
    client = visitor()
    twice(client, path, form(client, "/", **SOLO))
    assert made.objects.count() == 1
    assert logged_in(client) == Player.objects.get()


def test_a_guest_whose_cookie_was_lost_is_found_by_another_form_or_a_reload(room):
    client, page = visitor(), room.get_absolute_url()
    join = form(client, page, nickname="Zoe")
    twin(client).post(page + "join/", join)
    assert logged_in(twin(client)).name == "Zoe"
    client.post("/play/", {**join, **SOLO})
    assert logged_in(client) == Player.objects.get(is_guest=True)


@pytest.mark.parametrize("as_guest", [False, True])
def test_signing_up_and_logging_in_twice(cat, twice, as_guest):
    for path, fields, name in [
        ("/accounts/signup/", {"username": "Zoe", "password1": PASSWORD}, "Zoe"),
        ("/accounts/login/", {"login": "Cat", "password": PASSWORD}, "Cat"),
    ]:
        client = visitor()
        if as_guest:
            client.post("/play/", form(client, "/", **SOLO))
        assert twice(client, path, form(client, path, **fields)).status_code == 302
        assert logged_in(client).username == name


def test_another_tabs_late_answer_does_not_undo_a_login(cat):
    client, path = visitor(create_guest()), "/accounts/login/"
    log_in = form(client, path, login="Cat", password=PASSWORD)
    other_tab = twin(client)
    client.post(path, log_in, follow=True)
    assert settings.SESSION_COOKIE_NAME not in other_tab.get("/").cookies


def test_setting_a_password_twice_says_that_it_is_set(cat, twice, settings):
    settings.EMAIL_DELIVERY_BACKEND = settings.EMAIL_BACKEND
    client, reset = visitor(), "/accounts/password/reset/"
    twice(client, reset, form(client, reset, email=cat.email))
    (letter,) = mail.outbox
    page = client.get(re.search(r"/accounts/\S+", letter.body)[0]).url
    answer = twice(client, page, form(client, page, password1="a newer secret", password2="a newer secret"))
    assert answer["Location"] == "/accounts/password/reset/key/done/"


def test_changing_a_password_twice_keeps_the_login(cat, twice):
    client, path = visitor(cat), "/accounts/password/change/"
    new = {"oldpassword": PASSWORD, "password1": "a newer secret", "password2": "a newer secret"}
    assert twice(client, path, form(client, path, **new)).status_code == 302
    assert logged_in(client) == cat


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}])
def test_a_bot_is_added_once_for_each_showing_of_the_panel(ann, room, twice, headers):
    client, page = visitor(ann), room.get_absolute_url()
    for seats in (2, 3):
        twice(client, page + "bots/", form(client, page + "waiting/"), headers=headers)
        assert room.seats.count() == seats


def test_going_back_to_an_earlier_choice_is_no_repeat(ann):
    client, path = visitor(ann), "/accounts/settings/"
    settings_form = form(client, path, sort_by="suit")
    for avatar in ("sun", "moon", "sun"):
        client.post(path, {**settings_form, "avatar": avatar})
        assert logged_in(client).avatar == avatar


def test_a_copy_of_the_form_gets_nobody_else_the_session(cat):
    client, path = visitor(), "/accounts/login/"
    play = form(client, "/", **SOLO)
    thief = twin(client)
    thief.cookies[settings.BROWSER_COOKIE_NAME] = "their-own"
    client.post("/play/", play)
    thief.post("/play/", play)
    assert logged_in(thief) != logged_in(client)

    client = visitor()
    log_in = form(client, path, login="Cat", password=PASSWORD)
    next_at_the_computer = twin(client)
    client.post(path, log_in)
    next_at_the_computer.post(path, {**log_in, "password": "a guess"})
    assert logged_in(next_at_the_computer).is_anonymous


def test_a_guest_who_logged_out_is_not_brought_back():
    client = visitor()
    play = form(client, "/", **SOLO)
    client.post("/play/", play)
    first = logged_in(client).pk
    client.post("/accounts/logout/", form(client, "/accounts/logout/"))
    assert logged_in(client).is_anonymous
    client.post("/play/", play)
    assert logged_in(client).pk not in (None, first)


@pytest.mark.django_db(transaction=True)
def test_a_second_tap_waits_for_the_first(monkeypatch):
    client = visitor()
    play = form(client, "/", **SOLO)
    second_is_waiting, play_now, sleep = threading.Event(), rooms.play_now, repeats.time.sleep

    def slow_play_now(*args):
        assert second_is_waiting.wait(20)
        return play_now(*args)

    monkeypatch.setattr(rooms, "play_now", slow_play_now)
    monkeypatch.setattr(repeats.time, "sleep", lambda seconds: (second_is_waiting.set(), sleep(seconds)))

    def tap(browser):
        try:
            return browser.post("/play/", play)["Location"]
        finally:
            connections.close_all()

    with ThreadPoolExecutor() as pool:
        answers = set(pool.map(tap, [twin(client), twin(client)]))
    assert answers == {Room.objects.get().get_absolute_url()}


def test_a_submission_whose_worker_died_holds_nobody_up_and_old_ones_are_forgotten():
    client = visitor()
    client.post("/play/", form(client, "/", **SOLO))
    Submission.objects.update(status=None, at=timezone.now() - repeats.ABANDONED_AFTER)
    assert client.post("/play/", form(client, "/", **SOLO)).status_code == 302
    repeats.forget_old_submissions()
    assert Submission.objects.update(at=timezone.now() - timedelta(minutes=11)) == 2
    repeats.forget_old_submissions()
    assert not Submission.objects.exists()


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}])
@pytest.mark.parametrize("fault", ["before the answer", "while noting the answer"])
def test_a_form_interrupted_after_its_change_is_not_run_again(ann, room, monkeypatch, fault, headers):
    client, page = visitor(ann), room.get_absolute_url()
    client.raise_request_exception = False
    add_bot = form(client, page + "waiting/")

    def tap(data):
        return client.post(page + "bots/", data, headers={"Referer": f"http://testserver{page}", **headers})

    def fail(*_):
        raise OperationalError

    with monkeypatch.context() as broken:
        if fault == "before the answer":
            broken.setattr("accounts.cookies.Sessions.process_response", fail)
        else:
            broken.setattr(Submission, "keep", fail)
        assert tap(add_bot).status_code == 503
    Submission.objects.filter(status=None).update(at=timezone.now() - timedelta(hours=2))
    repeats.forget_old_submissions()
    for _ in range(2):
        notice = client.get(tap(add_bot)["HX-Redirect" if headers else "Location"])
        assertContains(notice, "may already be done")
        assertContains(notice, f'href="http://testserver{page}"')
        assert room.seats.count() == 2
    tap(form(client, page + "waiting/"))
    assert room.seats.count() == 3


def test_the_notice_of_an_interruption_links_to_no_other_site(client):
    assert "Go back" not in client.get("/accounts/interrupted/?next=https://example.org/").text


def test_a_form_still_works_after_another_tab_logs_in(cat):
    client, path = visitor(), "/accounts/login/"
    log_in = form(client, path, login="Cat", password=PASSWORD)
    client.post("/play/", form(client, "/", **SOLO))
    assertContains(client.post(path, log_in, follow=True), "Cat")
    assert logged_in(client) == cat


def lose_the_answer(client, path, **fields):
    """The browser comes back long after the answer has been forgotten."""
    data = form(client, path, **fields)
    assert twin(client).post(path, data).status_code == 302
    Submission.objects.all().delete()


@pytest.mark.parametrize("way", ["sign up", "log in", "change password", "switch browser"])
def test_a_login_outlasts_the_lost_answer_that_replaced_it(cat, way):
    guest, other = create_guest("Zoe"), create_guest("Sam")
    new = {"oldpassword": PASSWORD, "password1": "a newer secret", "password2": "a newer secret"}
    before, path, fields, after = {
        "sign up": (guest, "/accounts/signup/", {"username": "Zoe", "password1": PASSWORD}, guest),
        "log in": (guest, "/accounts/login/", {"login": "Cat", "password": PASSWORD}, cat),
        "change password": (cat, "/accounts/password/change/", new, cat),
        "switch browser": (guest, f"/t/ABCDEF/other-browser/{transfer.issue(other)}/", {}, other),
    }[way]
    client = visitor(before)
    lose_the_answer(client, path, **fields)
    old_cookies, thief = twin(client), twin(client)
    thief.cookies[settings.BROWSER_COOKIE_NAME] = "their-own"
    assert logged_in(thief).is_anonymous
    assert logged_in(twin(client)) == after
    assert logged_in(client) == logged_in(client) == after
    assert logged_in(old_cookies).is_anonymous


def test_an_empty_browser_keeps_the_guest_that_it_switched_to_when_the_answer_is_lost():
    guest, client = create_guest("Zoe"), visitor()
    path = f"/t/ABCDEF/other-browser/{transfer.issue(guest)}/"
    data = form(client, path)
    twin(client).post(path, data)
    assert logged_in(client) == guest


def test_signing_up_again_with_the_same_name_and_password_logs_in():
    client, path = visitor(), "/accounts/signup/"
    lose_the_answer(client, path, username="Zoe", password1=PASSWORD)
    assertContains(client.post(path, form(client, path, username="Zoe", password1="another secret")), "taken")
    assert client.post(path, form(client, path, username="zoe ", password1=PASSWORD)).status_code == 302
    assert logged_in(client) == Player.objects.get()


def test_a_guest_whose_merge_fails_is_still_that_guest(cat, monkeypatch):
    guest = create_guest("Zoe")
    client, path = visitor(guest), "/accounts/login/"
    client.raise_request_exception = False
    monkeypatch.setattr("games.players.receivers.merge_guest", lambda *_: 1 / 0)
    assert client.post(path, form(client, path, login="Cat", password=PASSWORD)).status_code == 500
    assert logged_in(client) == guest


@pytest.mark.parametrize("path", ["/accounts/logout/", "/accounts/delete/"])
def test_a_page_drawn_for_someone_else_does_not_end_a_guest(ann, path):
    guest, client = create_guest("Zoe"), visitor(ann)
    drawn = form(client, path, player=re.search(r'name="player" value="(\d+)"', client.get(path).text)[1])
    client.force_login(guest)
    client.post(path, drawn)
    assert logged_in(client) == guest
