import socket
from io import StringIO

import pytest
from django.contrib.auth import get_user
from django.core.management import call_command
from django.db import connection

from accounts.models import Player
from common.logs import OneLine
from durban_league.data import lost_ids
from durban_league.hosting import first_admin
from durban_league.server import network
from games.models import Participant
from tests.factories import make_guest
from tests.support.results import ended

FORM = {"username": "Thandi", "password": " eight of spades "}


@pytest.fixture
def link(db):
    return first_admin.offer_link()


def test_the_link_makes_one_admin_and_logs_them_in(link, browser):
    client = browser()
    assert first_admin.offer_link() == link
    assert client.post(link, FORM).url == "/admin/"
    admin = first_admin.admins().get()
    assert get_user(client) == admin
    assert 'id="recovery-code"' in client.get("/admin/").text
    assert admin.check_password(FORM["password"])
    assert browser().post(link, FORM | {"username": "Sipho"}).status_code == 404
    assert first_admin.offer_link() == ""


@pytest.mark.parametrize("by_command", [False, True])
@pytest.mark.parametrize("fate", [{"is_active": False}, {"is_superuser": False}])
def test_it_stays_dead_when_the_admin_goes_and_a_new_one_is_offered(link, browser, fate, by_command):
    if by_command:
        Player.objects.create_superuser("Thandi")
    else:
        browser().post(link, FORM)
    Player.objects.update(**fate)
    assert browser().get(link).status_code == 404
    new = first_admin.offer_link()
    assert [browser().get(path).status_code for path in (link, new)] == [404, 200]


def test_a_restore_ends_it(transactional_db, monkeypatch):
    monkeypatch.setattr(lost_ids, "SKIPPED", 0)
    before = first_admin.offer_link()
    connection.cursor().execute(f"DROP TABLE IF EXISTS {lost_ids.MARK}")
    lost_ids.skip_if_restored()
    assert first_admin.offer_link() not in ("", before)


def test_a_dump_does_not_carry_it(link, monkeypatch):
    monkeypatch.setattr("durban_league.data.secret_key.record", lambda: None)
    call_command("dumpdata", "hosting", stdout=(dump := StringIO()))
    assert dump.getvalue() == "[]"


@pytest.mark.parametrize("token", ["x" * 32, "é", "%00"])
def test_no_other_link_works(link, browser, token):
    assert browser().post(f"/setup/{token}/", FORM).status_code == 404
    assert browser().post(link[:-2] + "/", FORM).status_code == 404
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"username": " ANN "}, "That name is taken"),
        ({"username": "<b>"}, "A name can have letters"),
        ({"username": "a" * 21}, "at most 20 characters"),
        ({"password": "short"}, "too short"),
        ({"password": "password123"}, "too common"),
    ],
)
def test_a_refused_form_does_not_spend_it(link, browser, ann, typed, said):
    assert said in browser(ann).post(link, FORM | typed).text
    assert not first_admin.admins().exists()
    assert browser().get(link).status_code == 200


def test_someone_logged_in_gets_a_separate_account(link, browser, ann, ben):
    ended(ann, ben)
    client = browser(ann)
    assert "logs Ann out" in client.get(link).text
    client.post(link, FORM)
    assert get_user(client) == first_admin.admins().get() != ann
    assert Participant.objects.filter(player=ann).count() == 1


def test_a_guest_brings_their_matches_only_if_the_page_said_so(link, browser, ben):
    ended(visitor := make_guest("Sam"), ben)
    client = browser(visitor)
    assert "this browser is now Sam" in client.post(link, FORM | {"player": ""}).text
    client.post(link, FORM | {"player": visitor.pk})
    admin = first_admin.admins().get()
    assert admin != visitor
    assert Participant.objects.filter(player=admin).count() == 1


@pytest.mark.parametrize("rival", ["link", "name"])
def test_losing_a_race_after_the_form_was_checked(link, browser, monkeypatch, rival):
    use_link = first_admin.use_link

    def beaten(token, name, password):
        if rival == "link":
            use_link(token, "Sipho", password)
        else:
            Player.objects.create_user(name)
        return use_link(token, name, password)

    monkeypatch.setattr(first_admin, "use_link", beaten)
    response = browser().post(link, FORM)
    assert ("does not work" if rival == "link" else "just taken that name") in response.text
    assert Player.objects.count() == 1
    assert browser().get(link).status_code == (404 if rival == "link" else 200)


def test_a_form_whose_answer_was_lost_logs_in_when_sent_again(link, browser):
    client, again = browser(), browser()
    client.get(link)
    again.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    for one in (client, again):
        assert one.post(link, FORM | {"submit_key": "once"})["Location"] == "/admin/"
    assert get_user(again) == Player.objects.get()


def test_the_token_is_in_no_log_page_or_referer(link, browser, caplog):
    token = link.split("/")[2]
    refused = browser(enforce_csrf_checks=True).post(link, FORM)
    assert refused.status_code == 403
    for response in (refused, browser().get(link), browser().post(link, FORM), browser().get(link)):
        assert response["Referrer-Policy"] == "strict-origin"
        assert token not in response.text
    logged = "".join(map(OneLine().format, caplog.records))
    assert "/setup/" in logged
    assert token not in logged


@pytest.mark.parametrize("url", ["", "https://cards.example.org"])
def test_the_printed_link_can_be_opened(settings, capsys, monkeypatch, url):
    settings.SITE_URL = url
    monkeypatch.setattr(network, "lan_address", lambda: "192.168.0.8")
    with socket.socket() as listener:
        listener.bind(("0.0.0.0", 0))
        network.print_banner(listener, "/setup/abc/")
        here = f"http://127.0.0.1:{listener.getsockname()[1]}"
    first, _, setup, last = capsys.readouterr().out.splitlines()
    assert (first.split()[-1], setup.split()[-1]) == (f"{here}/", f"{url or here}/setup/abc/")
    assert "Ctrl+C" in last
