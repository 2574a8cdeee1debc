import re
import unicodedata

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.test import Client

from accounts import adapter
from accounts.models import Player
from tests.factories import make_guest, make_match, make_room
from tests.support.results import PASSWORD, member

pytestmark = pytest.mark.django_db


def sign_up(client, name, **more):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, **more})


def log_in(client, login, password=PASSWORD, **extra):
    return client.post("/accounts/login/", {"login": login, "password": password}, **extra)


def test_a_name_and_a_password_are_enough_to_sign_up(client, mailoutbox):
    assert sign_up(client, " Zoë  M ").url == "/"
    assert (get_user(client).name, get_user(client).email, mailoutbox) == ("Zoë M", "", [])


@pytest.mark.parametrize(
    ("sent", "why"),
    [
        ({"name": "ÉLISE", "password1": "another secret"}, "That name is taken"),
        ({"name": "Guest 4"}, "could be taken for"),
        ({"name": "Zed", "password1": "short"}, "at least 8 characters"),
        ({"name": "Zed", "email": "ELISE@example.org"}, "e-mail address"),
    ],
)
def test_a_refused_sign_up_says_why_and_keeps_the_name(client, sent, why):
    member("Élise", email="elise@example.org")
    page = sign_up(client, **sent)
    assert why in str(page.context["form"].errors)
    assert f'value="{sent["name"]}"' in page.text
    assert Player.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_of_two_people_who_take_a_name_at_once_the_second_is_told(client, ann, monkeypatch):
    monkeypatch.setattr(adapter, "clean_username", lambda name, guest: name)
    assert "just taken that name" in sign_up(client, "ANN", password1="another secret").text


@pytest.mark.parametrize(
    "typed", ["ÉLISE", " élise ", unicodedata.normalize("NFD", "Élise"), "ELISE@Example.org"]
)
def test_logging_in_takes_a_name_or_e_mail_in_any_case(client, typed):
    elise = member("Élise", email="Elise@example.org")
    log_in(client, typed)
    assert get_user(client) == elise


def test_a_guest_signs_up_in_place_and_keeps_their_session(client):
    guest = make_guest("Zodwa")
    client.force_login(guest)
    session = client.session
    session["kept"] = True
    session.save()
    assert 'value="Zodwa"' in client.get("/accounts/signup/").text
    sign_up(client, "Zodwa")
    player = get_user(client)
    assert (player.pk, player.has_profile, player.name) == (guest.pk, True, "Zodwa")
    assert client.session["kept"]
    assert client.session.session_key != session.session_key


def test_a_signed_up_player_cannot_sign_up_over_their_account(client, ann):
    client.force_login(ann)
    assert sign_up(client, "Other").url == "/"
    assert [player.name for player in Player.objects.all()] == ["Ann"]


def test_a_banned_player_is_told_so(client):
    member("Ann", is_active=False)
    assert "banned" in log_in(client, "ann", follow=True).text
    assert get_user(client).is_anonymous


def test_logging_in_never_leads_to_another_site(client, ann):
    data = {"login": "Ann", "password": PASSWORD, "next": "https://elsewhere.example/"}
    assert client.post("/accounts/login/", data).url == "/"


def test_only_a_post_logs_out(client, ann):
    client.force_login(ann)
    client.get("/accounts/logout/")
    assert get_user(client) == ann
    client.post("/accounts/logout/")
    assert get_user(client).is_anonymous


def test_a_password_is_reset_by_a_link_that_works_once(client, mailoutbox):
    sign_up(Client(), "Ann", email="ann@example.org")
    answers = [
        client.post("/accounts/password/reset/", {"email": to}).url
        for to in ("ANN@example.org", "no@example.org")
    ]
    assert answers[0] == answers[1]
    (mail,) = mailoutbox
    link = re.search(r"http://\S+", mail.body)[0]
    done = client.post(
        client.get(link).url, {"password1": "a new secret", "password2": "a new secret"}, follow=True
    )
    assert "Your password is set" in done.text
    assert "run out" in Client().get(link, follow=True).text
    log_in(client, "Ann", "a new secret")
    assert get_user(client).name == "Ann"


def test_a_guest_who_resets_a_password_still_brings_their_seat_to_the_account(client, mailoutbox):
    ann, guest = member("Ann", email="ann@example.org"), make_guest()
    match = make_match(guest, bots=1)
    client.force_login(guest)
    client.post("/accounts/password/reset/", {"email": ann.email})
    form = client.get(re.search(r"http://\S+", mailoutbox[0].body)[0], follow=True).request["PATH_INFO"]
    client.post(form, {"password1": "a new secret", "password2": "a new secret"})
    log_in(client, "Ann", "a new secret")
    assert match.participants.first().player == ann


def test_logging_in_from_an_invitation_leads_back_to_it(client, ann, ben):
    room = make_room(ben).get_absolute_url()
    link = re.search(r'href="(/accounts/login/[^"]*)"', client.get(room).text)[1]
    assert f'name="next" value="{room}"' in client.get(link).text


@pytest.mark.parametrize(("name", "typed"), [("Işık", "IŞIK"), ("İpek", "ipek"), ("Weiß", "WEISS")])
def test_letter_case_is_ignored_in_other_alphabets_too(client, name, typed):
    player = member(name)
    log_in(client, typed)
    assert get_user(client) == player


def test_changing_a_password_logs_other_browsers_out(client, ann):
    other = Client()
    for browser in (client, other):
        browser.force_login(ann)
    data = {"oldpassword": PASSWORD, "password1": "a new secret", "password2": "a new secret"}
    assert "has been changed" in client.post("/accounts/password/change/", data, follow=True).text
    assert (get_user(client), get_user(other).is_anonymous) == (ann, True)


def test_a_new_e_mail_address_needs_the_password_and_replaces_the_old(client, mailoutbox):
    sign_up(client, "Ann", email="old@example.org")
    refused = client.post("/accounts/email/", {"email": "new@example.org", "password": "wrong"})
    assert "not your password" in refused.text
    client.post("/accounts/email/", {"email": "New@example.org", "password": PASSWORD})
    for address in ("old@example.org", "new@example.org"):
        Client().post("/accounts/password/reset/", {"email": address})
    assert [mail.to for mail in mailoutbox] == [["new@example.org"]]


def test_guessing_one_name_stops_after_ten_whatever_its_spelling_host_or_address(client, ann, ben):
    for number in range(10):
        log_in(
            client,
            ["ann", "ＡNN"][number % 2],
            "guess",
            REMOTE_ADDR=f"10.0.0.{number}",
            HTTP_HOST=f"h{number}",
        )
    assert "Too many wrong passwords" in log_in(client, "Ann").text
    log_in(client, "Ben")
    assert get_user(client) == ben


def test_a_crowd_behind_one_address_can_all_sign_up_slip_and_log_in():
    for number in range(40):
        name, browser = f"Cousin {number}", Client()
        sign_up(Client(), name)
        log_in(browser, name, "a slip")
        log_in(browser, name)
        assert get_user(browser).name == name


def test_behind_a_proxy_the_limit_is_on_the_address_that_the_proxy_saw(client, settings):
    settings.PROXY_COUNT = 1
    settings.ACCOUNT_RATE_LIMITS = {"login": "2/m/ip"}

    def status(forwarded):
        return log_in(client, "nobody", headers={"X-Forwarded-For": forwarded}).status_code

    assert [status(f"10.9.9.{claimed}, 10.0.0.1") for claimed in range(3)] == [200, 200, 429]
    assert status("10.0.0.2") == 200


def test_the_admin_sends_strangers_and_guests_to_log_in_and_refuses_players(client, ann):
    def arrives():
        page = client.get("/admin/", follow=True)
        return page.request["PATH_INFO"], page.status_code

    assert arrives() == ("/accounts/login/", 200)
    client.force_login(make_guest())
    assert arrives() == ("/accounts/login/", 200)
    client.force_login(ann)
    assert arrives() == ("/admin/login/", 403)


def test_the_first_admin_is_made_by_command_and_logs_in_like_anyone(client, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", interactive=False, username="Änne", email="Anne@Example.org")
    with pytest.raises(CommandError, match="is taken"):
        call_command("createsuperuser", interactive=False, username="ÄNNE", email="")
    log_in(client, "anne@example.org")
    assert client.get("/admin/").status_code == 200


def test_a_site_with_no_mail_server_says_so_and_whom_to_ask(client, settings):
    settings.HOST_NAME, settings.HOST_CONTACT = "The committee", "club@example.org"
    reset = "/accounts/password/reset/"
    for page in (client.get(reset), client.post(reset, {"email": "ann@example.org"}, follow=True)):
        assert all(words in page.text for words in ("sends no e-mail", "The committee", "club@example.org"))
        assert "on its way" not in page.text
    settings.EMAIL_DELIVERY_BACKEND = settings.EMAIL_BACKEND
    assert "on its way" in client.post(reset, {"email": "ann@example.org"}, follow=True).text


@pytest.mark.parametrize(
    "typed", ["zed@example.org\u200b", "\u200eZed @Example.org ", "zed\uff20example.org"]
)
def test_an_address_is_the_same_however_it_was_pasted(client, mailoutbox, typed):
    sign_up(client, "Zed", email=typed)
    assert Player.objects.get().email == "zed@example.org"
    client.logout()
    client.post("/accounts/password/reset/", {"email": typed})
    assert [letter.to for letter in mailoutbox] == [["zed@example.org"]]
    assert client.post("/accounts/login/", {"login": typed, "password": PASSWORD}).status_code == 302
