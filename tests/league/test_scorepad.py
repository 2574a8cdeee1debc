"""What the server gives the scorepad, and to whom."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from django.conf import settings
from django.urls import reverse

from games.engine import DURBAN, MAU_MAU
from games.league.membership import clubs, members
from games.league.scorepad.data import describe_rules
from games.rooms.choosing import house_rules
from tests.factories import make_player
from tests.support.hall import seated_in_a_hall
from tests.support.league import make_club

pytestmark = pytest.mark.django_db


def given(response):
    return json.loads(re.search(r'id="given"[^>]*>(.*?)</script>', response.text)[1])


def test_the_shell_is_the_same_for_everyone_and_saved_rules_come_apart(browser, ann, ben):
    house_rules.save(ann, "Gogo’s rules", replace(DURBAN, wild_points=25))
    shell = browser().get("/scorepad/")
    assert browser(ann).get("/scorepad/").content == shell.content
    assert "csrf" not in shell.text
    session = browser(ann).get("/scorepad/session/")
    assert "no-store" in session["Cache-Control"]
    [saved] = session.json()["rulesets"].values()
    assert (saved["name"], saved["keys"][-1]["points"]) == ("Gogo’s rules", 25)
    assert browser(ben).get("/scorepad/session/").json()["rulesets"] == {}


def test_the_shell_names_every_file_that_it_needs(client):
    """The service worker stores only those."""
    root = settings.BASE_DIR / "static"
    paths = re.findall(r'"/static/(?:[0-9a-f]{12}/)?([^"]+)"', client.get("/scorepad/").text)
    named = {root / path for path in paths}
    needed = {
        (file.parent / Path(path)).resolve()
        for file in named
        if file.suffix in (".js", ".css")
        for path in re.findall(r'(?:from |import |url\()"(\.[^"]+)"', file.read_text())
    }
    assert needed
    assert needed <= named


def test_a_rank_has_a_key_for_each_suit_only_where_their_values_differ():
    rules = replace(MAU_MAU)
    rules.points["QS"] = 13
    keys = [(key["label"], key["points"]) for key in describe_rules("", rules)["keys"]]
    assert keys[4:] == [("J", 20), ("Q♣", 10), ("Q♦", 10), ("Q♥", 10), ("Q♠", 13), ("K", 10), ("A", 1)]


def test_only_its_players_and_organisers_get_a_tables_pad(browser, club, ann, ben, cat):
    event = seated_in_a_hall([ben, cat], club)
    path = reverse("table_scorepad", args=[event.pk, event.tables.get().seating])
    for player in (ann, ben):
        assert sorted(given(browser(player).get(path))["table"]["names"]) == ["Ben", "Cat"]
    bystander, removed = make_player(), make_player()
    members.join(club, bystander, club.invitation)
    members.remove(members.join(club, removed, club.invitation), ann)
    outsiders = (None, removed, make_club().founder)
    assert [browser(who).get(path).status_code for who in (bystander, *outsiders)] == [403, 404, 404, 404]
    clubs.edit(club, ann, open=True)
    assert {browser(who).get(path).status_code for who in outsiders} == {403}

    gone = given(browser(ben).get(reverse("table_scorepad", args=[event.pk, "0" * 12])))
    assert gone["reseated"]
    assert "table" not in gone
