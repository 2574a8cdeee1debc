"""Recovery codes, and logging out other browsers."""

import re
from base64 import b64decode
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core import serializers
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from accounts import transfer
from accounts.models import Player, Submission
from accounts.recovery import codes
from games.live.tables.recovery import _signed_out
from games.players.bans import ban, unban
from games.players.deletion import delete_account
from games.players.renaming import rename_by_staff
from tests.accounts.test_repeats import form, logged_in, twin, visitor
from tests.factories import make_guest, make_room
from tests.support.results import PASSWORD
from tests.support.rooms import ago

NEW = "a newer secret"
RECOVER, MAKE, OTHERS = "/accounts/recover/", "/accounts/recovery-code/", "/accounts/logout/others/"
PUT_AWAY, SETTINGS = f"{MAKE}put-away/", "/accounts/settings/"
NO_MATCH = "don’t match an account"

pytestmark = pytest.mark.django_db


def shown(client, path="/rules/"):
    found = re.search(r'id="recovery-code"[^>]*>([\w-]+)<', client.get(path).text)
    return found and found[1]


def send(client, path, **fields):
    return client.post(path, form(client, SETTINGS, **fields))


def recover(client, code, login="Zoe", password=NEW, **more):
    return client.post(RECOVER, {"login": login, "code": code, "password": password, **more})


def works(code, login="Zoe"):
    return logged_in_by(recover(Client(), code, login))


def logged_in_by(response):
    return response.status_code == 302 and response.wsgi_request.user.is_authenticated


@pytest.fixture
def zoe():
    client = visitor()
    send(client, "/accounts/signup/", username="Zoe", password1=PASSWORD, email="zoe@example.org")
    return SimpleNamespace(client=client, code=shown(client), player=Player.objects.get(username="Zoe"))


def test_a_guest_who_signs_up_lands_at_their_table_with_a_code(browser):
    guest = make_guest()
    client, table = browser(guest), make_room(guest).get_absolute_url()
    assert (
        client.post("/accounts/signup/", {"username": "Zoe", "password1": PASSWORD, "next": table}).url
        == table
    )
    assert works(shown(client, table))


def test_the_code_is_shown_in_its_own_browser_until_it_is_put_away(zoe, browser):
    assert shown(zoe.client, "/") == zoe.code
    assert shown(browser(zoe.player)) is None
    assert zoe.code in zoe.client.get(f"{MAKE}download/").text
    send(zoe.client, PUT_AWAY, seed="that of an earlier code")
    assert shown(zoe.client) == zoe.code
    send(zoe.client, PUT_AWAY, seed=zoe.player.recovery_seed)
    assert shown(zoe.client) is None
    assert zoe.client.get(f"{MAKE}download/").url == MAKE
    assert works(zoe.code)


def test_after_a_day_the_code_gives_way_to_an_offer_and_still_works(zoe):
    Player.objects.update(recovery_made_at=ago(days=1))
    assert shown(zoe.client) is None
    assertContains(zoe.client.get("/"), "Get a new code")
    assert works(zoe.code)


def test_an_older_account_is_offered_a_code_until_it_declines(ann, browser):
    client = browser(ann)
    assertContains(client.get("/"), "Get a code")
    client.post(PUT_AWAY, {"seed": ""})
    assertNotContains(browser(ann).get("/"), "Get a code")
    assertNotContains(browser(make_guest()).get("/"), "Get a code")


@pytest.mark.parametrize("path", ["/accounts/signup/", MAKE, RECOVER])
def test_a_lost_answer_and_a_second_tap_give_one_code(zoe, path):
    client, fields = {
        "/accounts/signup/": (visitor(), {"username": "Yan", "password1": PASSWORD}),
        MAKE: (zoe.client, {"password": PASSWORD}),
        RECOVER: (visitor(), {"login": "Zoe", "code": zoe.code, "password": NEW}),
    }[path]
    sent, lost = form(client, path, **fields), twin(client)
    lost.post(path, sent)
    code = shown(lost)
    assert client.post(path, sent).status_code == 302
    assert shown(client) == code != zoe.code
    assert works(code, fields.get("username", "Zoe"))


def test_the_code_lingers_nowhere(zoe):
    client = zoe.client
    client.post(SETTINGS, form(client, SETTINGS, avatar="none"), headers={"HX-Request": "true"})
    rows = serializers.serialize("python", [*Player.objects.all(), *Submission.objects.all()])
    answers = [b64decode(row["fields"].get("content", "")) for row in rows]
    assert any(b"At the table" in answer for answer in answers)
    sessions = [session.get_decoded() for session in Session.objects.all()]
    stored, download = repr([rows, answers, sessions]), client.get("/accounts/data.json").text
    for secret in (zoe.code, codes.read(zoe.code), client.cookies[settings.BROWSER_COOKIE_NAME].value):
        assert secret not in stored + download
    assert zoe.player.recovery_hash not in download
    assert zoe.player.recovery_seed not in download
    assert "recovery_made_at" in download
    for path in ("/", "/rules/", f"{MAKE}download/", RECOVER):
        assert "no-store" in client.get(path)["Cache-Control"]


def test_staff_see_their_own_new_code_in_the_admin(zoe, admin_client):
    assert (
        zoe.player.recovery_hash
        not in admin_client.get(f"/admin/accounts/player/{zoe.player.pk}/change/").text
    )
    Player.objects.update(is_staff=True)
    assert shown(zoe.client, "/admin/") == zoe.code


def test_a_code_works_once_and_logs_out_everyone_else(zoe, browser):
    guest = make_guest()
    client, room = browser(guest), make_room(guest)
    assert recover(client, zoe.code, next=room.get_absolute_url()).url == room.get_absolute_url()
    assert logged_in(client) == room.seats.get().player == zoe.player
    assert logged_in(client).check_password(NEW)
    assert logged_in(zoe.client).is_anonymous
    assertContains(recover(Client(), zoe.code), NO_MATCH)
    assert works(shown(client))


def test_of_two_who_use_a_code_at_once_one_wins(zoe, monkeypatch):
    spend = codes.spend

    def overtaken(*args):
        monkeypatch.undo()
        assert works(zoe.code)
        return spend(*args)

    monkeypatch.setattr(codes, "spend", overtaken)
    assertContains(recover(Client(), zoe.code, password="the loser's secret"), NO_MATCH)
    assert Player.objects.get().check_password(NEW)


@pytest.mark.parametrize(
    "typed", [" o1ab cdef–ghjk_mnpq\n", "OIABCDEFGHJKMNPQ", "\u200e０lAB-CDEF-GHJK-MNPQ."]
)
def test_a_code_is_read_as_people_type_it(typed):
    assert codes.read(typed) == "01ABCDEFGHJKMNPQ"


@pytest.mark.parametrize("login", [" ZOE ", "Zoe@Example.org", "yan"])
def test_any_name_that_logs_in_will_do(zoe, login):
    rename_by_staff(zoe.player, "Yan")
    assert works(zoe.code.lower(), login)


def test_a_refused_password_spends_neither_the_code_nor_a_try(zoe):
    for _ in range(11):
        page = recover(Client(), zoe.code, password="short")
    assertContains(page, "at least 8 characters")
    assert works(zoe.code)


def test_wrong_codes_are_limited_alike_for_every_name(zoe):
    def errors(login):
        return [recover(Client(), "A" * 16, login).context["form"].errors for _ in range(11)]

    known = errors("Zoe")
    assert known == errors("Nobody")
    assert NO_MATCH in str(known[9])
    assertContains(recover(Client(), zoe.code, "ZOE"), "Too many wrong tries")
    assert logged_in_by(Client().post("/accounts/login/", {"login": "Zoe", "password": PASSWORD}))


def test_a_code_opens_a_name_that_wrong_passwords_have_locked(zoe):
    for _ in range(11):
        Client().post("/accounts/login/", {"login": "Zoe", "password": "wrong"})
    assert works(zoe.code)
    assert logged_in_by(Client().post("/accounts/login/", {"login": "Zoe", "password": NEW}))


def test_a_new_code_needs_the_password_and_ends_the_old(zoe):
    assertContains(send(zoe.client, MAKE, password="wrong"), "not your password")
    assert shown(zoe.client) == zoe.code
    send(zoe.client, MAKE, password=PASSWORD)
    assert not works(zoe.code)
    assert works(shown(zoe.client))


@pytest.mark.parametrize("by", ["settings", "mail", "staff"])
def test_a_new_password_ends_the_code(zoe, admin_client, mailoutbox, browser, by):
    new, client = {"password1": NEW, "password2": NEW, "usable_password": "true"}, Client()
    if by == "settings":
        send(zoe.client, "/accounts/password/change/", oldpassword=PASSWORD, **new)
    elif by == "staff":
        admin_client.post(f"/admin/accounts/player/{zoe.player.pk}/password/", new)
    else:
        client.post("/accounts/password/reset/", {"email": zoe.player.email})
        client.post(client.get(re.search(r"/accounts/\S+", mailoutbox[0].body)[0]).url, new)
    assert not works(zoe.code)
    if by == "settings":
        assert works(shown(zoe.client))
    else:
        assertContains(browser(Player.objects.get(username="Zoe")).get("/"), "Get a code")


def test_a_ban_suspends_the_code_and_a_deletion_erases_it(zoe):
    ban(zoe.player)
    assert recover(Client(), zoe.code).url == "/accounts/inactive/"
    unban(zoe.player)
    assert works(zoe.code)
    delete_account(zoe.player)
    assert (zoe.player.recovery_hash, zoe.player.recovery_seed, zoe.player.recovery_made_at) == ("", "", None)


@pytest.mark.parametrize("mail", ["console", "smtp"])
def test_forgot_your_password_leads_to_the_code(client, settings, mail):
    settings.EMAIL_DELIVERY_BACKEND = f"django.core.mail.backends.{mail}.EmailBackend"
    assertContains(client.get("/accounts/password/reset/?next=/rules/"), f'"{RECOVER}?next=/rules/"')


@pytest.mark.parametrize("guest", [False, True])
def test_logging_out_other_browsers_keeps_this_one_even_if_the_answer_is_lost(ann, guest):
    player = make_guest() if guest else ann
    here, there = visitor(player), visitor(player)
    sent, copied = form(here, SETTINGS), visitor()
    copied.cookies[settings.SESSION_COOKIE_NAME] = here.cookies[settings.SESSION_COOKIE_NAME].value
    player.refresh_from_db()
    link = transfer.issue(player)
    assert bool(transfer.holder(link)) == guest
    twin(here).post(OTHERS, sent)
    assert [logged_in(client).pk for client in (copied, there, here)] == [None, None, player.pk]
    assert transfer.holder(link) is None


def test_a_forwarded_session_is_logged_out_too(ann):
    there = visitor(ann)
    sent = form(there, SETTINGS)
    twin(there).post(OTHERS, sent)
    ann.refresh_from_db()
    send(visitor(ann), OTHERS)
    there.post(OTHERS, sent)
    assert logged_in(there).is_anonymous


def test_a_worker_that_missed_the_notice_finds_the_socket_that_was_logged_out(ann, browser):
    key = browser(ann).session.session_key
    socket = SimpleNamespace(player_id=ann.pk, session_key=key, auth_hash=ann.get_session_auth_hash())
    assert _signed_out([socket]) == []
    browser(ann).post(OTHERS)
    assert _signed_out([socket]) == [socket]
