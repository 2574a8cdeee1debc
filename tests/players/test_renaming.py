import re

import pytest
from django.test import Client

from accounts.models import Player
from games.models import Note
from games.moderation import reports
from tests.factories import make_guest, make_player
from tests.support.results import PASSWORD, member

pytestmark = pytest.mark.django_db


@pytest.fixture
def boss():
    client = Client()
    client.force_login(member("Boss", is_staff=True, is_superuser=True))
    return client


def rename(boss, report, **fields):
    sent = {"action": "rename", "_selected_action": report.pk, **fields}
    return boss.post("/admin/moderation/report/", sent)


def logs_in_as(name, password):
    client = Client()
    client.post("/accounts/login/", {"login": name, "password": password})
    return client.get("/").wsgi_request.user


def shown(html):
    """What a browser would send for the page's inputs."""
    sent = {}
    for tag in re.findall(r"<input [^>]*>", html):
        attributes = dict(re.findall(r'([\w-]+)="([^"]*)"', tag))
        if "name" in attributes and (attributes["type"] not in ("checkbox", "radio") or " checked" in tag):
            sent[attributes["name"]] = attributes.get("value", "on" if " checked" in tag else "")
    return sent


@pytest.mark.parametrize("from_a_report", [False, True])
def test_a_renamed_account_gets_in_under_its_old_name_and_is_told(boss, ann, ben, from_a_report):
    if from_a_report:
        rename(boss, reports.make(ben, ann, "name", "", "/"), name="Anna", confirmed="1")
    else:
        boss.post(f"/admin/accounts/player/{ann.pk}/change/", {"username": "Anna"})
    assert logs_in_as("ann", PASSWORD) == logs_in_as("Anna", PASSWORD) == ann
    assert "changed your name to “Anna”" in Note.objects.get(player=ann).text
    newcomer = make_player("Ann", password="another secret")
    assert (logs_in_as("Ann", PASSWORD), logs_in_as("Ann", "another secret")) == (ann, newcomer)
    assert logs_in_as("Ann", "a guess").is_anonymous


def test_a_renamed_guest_cannot_take_a_reported_name_back(client, boss, ben):
    guest = make_guest("Rude")
    report = reports.make(ben, guest, "name", "", "/")
    client.force_login(guest)
    settings = shown(client.get("/accounts/settings/").text)
    client.post("/accounts/settings/", settings | {"nickname": "Ruder"})
    rename(boss, report, name="Polite", confirmed="1")
    settings = shown(client.get("/accounts/settings/").text)
    for name in ("r.u.d.e", "Ruder"):
        assert "have it back" in client.post("/accounts/settings/", settings | {"nickname": name}).text
    assert (
        "have it back" in client.post("/accounts/signup/", {"username": "Rude", "password1": PASSWORD}).text
    )
    assert Player.objects.get(pk=guest.pk).name == "Polite"


def test_an_unchanged_name_or_an_old_page_renames_nobody(boss, ann, ben):
    report = reports.make(ben, ann, "name", "", "/")
    page = shown(rename(boss, report).text)
    assert "the name already" in rename(boss, report, **page).text
    Player.objects.filter(pk=ann.pk).update(username="Annie")
    assert "someone else changed" in rename(boss, report, **page | {"name": "Anna"}).text
    assert reports.open_reports().count() == 1
    reports.close(reports.open_reports(), "dismissed")
    rename(boss, report, name="Anna", confirmed="1")
    assert Player.objects.get(pk=ann.pk).name == "Annie"


def test_settings_left_open_change_only_what_was_changed_on_them(client, boss, ben):
    guest = make_guest("Rude")
    client.force_login(guest)
    page = shown(client.get("/accounts/settings/").text)
    rename(boss, reports.make(ben, guest, "name", "", "/"), name="Polite", confirmed="1")
    client.post(
        "/accounts/preferences/", {"sort_by": "rank", "bot_pace": "normal", "touched": ["sort_by", "sound"]}
    )
    del page["show_reactions"]
    client.post("/accounts/settings/", page)
    guest.refresh_from_db()
    assert (guest.name, guest.sort_by, guest.sound) == ("Polite", "rank", False)
    assert (guest.show_reactions, guest.call_reminder) == (False, True)
