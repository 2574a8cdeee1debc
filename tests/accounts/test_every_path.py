"""One set of rules for names, addresses and lengths, whichever way they come in."""

import re
import unicodedata
from urllib.parse import quote

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.test import Client
from pytest_django.asserts import assertContains

from accounts.models import Player
from games import rooms
from games.players.guests import clear_guests
from games.rooms.matchmaking import quick
from tests.factories import make_guest, make_match, make_room
from tests.support.browser import session_key
from tests.support.results import member
from tests.support.rooms import ago, names

PASSWORD = "a long secret"
SLOW_TO_NORMALISE = "a" + "\u0301" * 2000 + "\u0316" * 2000

pytestmark = pytest.mark.django_db


def browser(player):
    client = Client()
    client.force_login(player)
    return client


def with_password(name, **fields):
    player = member(name, **fields)
    player.set_password(PASSWORD)
    player.save()
    return player


@pytest.mark.parametrize("make", [make_room, make_match])
def test_a_tablemates_name_is_refused_wherever_it_is_typed(admin_client, make):
    guest = make_guest("Zoe")
    make(make_guest("Sam"), guest)
    client, elsewhere = browser(guest), make_room(guest)
    for answer in (
        client.post("/accounts/settings/", {"nickname": "SAM", "avatar": "sun", "sort_by": "suit"}),
        client.post(f"/t/{elsewhere.code}/name/", {"nickname": "SAM"}),
        client.post("/new/", {"nickname": "SAM"}),
        client.post("/accounts/signup/", {"username": "SAM", "password1": PASSWORD}),
        admin_client.post(f"/admin/accounts/player/{guest.pk}/change/", {"nickname": "SAM"}),
    ):
        assertContains(answer, "Someone at the same table has that name")


def test_a_guest_gives_way_to_a_namesake_who_typed_nothing():
    room = make_room(make_guest("Sam"), size=4)
    rooms.join(room, member("SAM"))
    rooms.join(room, make_guest("sam"))
    assert names(room) == ["Sam 2", "SAM", "sam 3"]


def test_namesakes_are_told_apart_in_a_quick_match():
    for _ in range(2):
        ticket = quick.ask(make_guest("Twenty letters in it"), "durban", 2)
    assert set(names(ticket.room)) == {"Twenty letters in it", "Twenty letters in 2"}


def test_logging_in_while_seated_makes_a_namesake_give_way():
    guest = make_guest("Zoe")
    room = make_room(make_guest("Cat"), guest)
    with_password("Cat")
    browser(guest).post("/accounts/login/", {"login": "Cat", "password": PASSWORD})
    assert names(room) == ["Cat 2", "Cat"]


@pytest.mark.parametrize(
    ("name", "email", "why"),
    [
        ("Mamba", "", "could be taken for"),
        ("x" * 21, "", "at most 20"),
        ("Boss", "CAT@example.org", "Another account"),
    ],
)
def test_createsuperuser_follows_the_rules(name, email, why):
    member("Cat", email="cat@example.org")
    with pytest.raises(CommandError, match=why):
        call_command("createsuperuser", interactive=False, username=name, email=email)


def test_no_long_text_is_normalised_in_any_field_path_or_query(admin_client, monkeypatch):
    guest = make_guest("Zoe")
    room, lengths, normalise = make_room(guest), [0], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalise(form, text)
    )
    text, quoted = SLOW_TO_NORMALISE, quote(SLOW_TO_NORMALISE)
    accounts = "signup login settings email delete password/change password/reset"
    players = "/admin/accounts/player/"
    pages = ["/new/", room.get_absolute_url(), *(f"/accounts/{page}/" for page in accounts.split())]
    pages += [f"{players}add/", f"{players}{guest.pk}/change/"]
    for client in (browser(guest), admin_client):
        for page in pages:
            fields = {"next", *re.findall(r'<input [^>]*name="(\w+)"', client.get(page).text)}
            target = f"{page}name/" if page.startswith("/t/") else page
            assert client.post(target, dict.fromkeys(fields, text)).status_code < 500
        for path in ("/players/{}/", "/t/{}/", "/join/?code={}", "/accounts/login/?next=//{}"):
            assert client.get(path.format(quoted)).status_code < 500
    for rows in ("accounts/player", "games/room", "games/match"):
        assertContains(admin_client.get(f"/admin/{rows}/", {"q": text}, follow=True), "A search has at most")
    assert 0 < max(lengths) < 1000


@pytest.mark.parametrize("by_staff", [False, True])
def test_a_new_password_unlocks_a_locked_name(admin_client, mailoutbox, by_staff):
    cat, client = with_password("Cat", email="cat@example.org"), Client()
    for _ in range(11):
        refusal = client.post("/accounts/login/", {"login": "cat", "password": "wrong"})
    assertContains(refusal, "Too many wrong passwords")
    new = {"password1": "a newer secret", "password2": "a newer secret", "usable_password": "true"}
    if by_staff:
        admin_client.post(f"/admin/accounts/player/{cat.pk}/password/", new)
    else:
        client.post("/accounts/password/reset/", {"email": cat.email})
        client.post(client.get(re.search(r"/accounts/\S+", mailoutbox[0].body)[0]).url, new)
    assert client.post("/accounts/login/", {"login": "cat", "password": "a newer secret"}).status_code == 302


def test_signing_up_says_that_it_worked(client):
    page = client.post("/accounts/signup/", {"username": "Zoe", "password1": PASSWORD}, follow=True)
    assert [str(message) for message in page.context["messages"]] == ["You have signed up as Zoe."]


def test_a_cleared_guests_sessions_go_too(ann):
    guest = make_guest()
    kept, _ = session_key(ann), session_key(guest)
    Player.objects.update(date_joined=ago(days=8))
    clear_guests()
    assert [session.pk for session in Session.objects.all()] == [kept]


def test_a_session_holds_no_name(client):
    with_password("Cat")
    client.post("/accounts/login/", {"login": "Cat", "password": PASSWORD})
    assert "Cat" not in repr(Session.objects.get().get_decoded())
