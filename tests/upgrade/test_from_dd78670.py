"""`serve` starts on what the first release stored, and people find all of it whole."""

import csv
import re

import pytest

from games.models import Match
from tests.support.browsing import Browsing
from tests.support.commands import manage
from tests.support.processes import wait_until
from tests.upgrade import releases


@pytest.fixture(params=releases.DATABASES)
def stored(request, site, settings):
    """What that release showed of its data, which is now the site's."""
    dump, facts = releases.read("dd78670", request.param)
    releases.load(site, request.param, dump)
    settings.SECRET_KEY = site.env["DURBAN_SECRET_KEY"] = facts["secret_key"]
    return facts


def test_all_that_the_first_release_stored_is_found_whole(site, stored):
    server = releases.upgrade(site)
    ann, guest = (Browsing(server, sessionid=stored["cookies"][name]) for name in ("Ann", "Zoë"))
    ben = Browsing(server)

    check_accounts(stored, ann, ben)
    check_results(stored, ann)
    check_daily_deal(stored, ann)
    check_waiting_room(stored, guest, ben)
    check_match_in_play(site, stored, guest)

    # What the new code works out from the old logs is what the old code did.
    manage("rebuild", env=site.env, check=True)
    check_results(stored, ann)
    assert " ERROR " not in server.log


def check_accounts(stored, ann, ben):
    assert "ann@example.org" in ann.get("/accounts/settings/").text
    assert ben.post("/accounts/login/", login="ben@example.org", password=stored["password"]).status == 302
    assert stored["waiting"] in ben.get("/").text


def check_results(stored, ann):
    releases.check_records(ann, stored["records"])
    then, now = (
        list(csv.DictReader(text.splitlines()))
        for text in (stored["history"], ann.get("/players/Ann/matches.csv").text)
    )
    assert len(then) == 3
    for old, new in zip(then, now, strict=True):
        del old["ended"]
        assert old.items() <= new.items()
    releases.check_rating(ann, "Ann", stored["rating"])


def check_daily_deal(stored, ann):
    squares_and_margin = re.search(r": (.+?)\. http", stored["daily"]["share"])[1]
    assert squares_and_margin in ann.get("/daily/").text
    before = Match.objects.count()
    ann.post("/daily/")
    assert Match.objects.count() == before


def check_waiting_room(stored, guest, ben):
    room = f"/t/{stored['waiting']}/"
    page = guest.get(room).text
    for shown in ('data-phase="waiting"', "Zoë", "Remove Ben", "Classic", "30 s"):
        assert shown in page
    # A timed table deals in only those who are there, which a tap shows.
    ben.post(room + "ready/", seen=re.search(r'name="seen" value="(\w+)"', page)[1])
    assert releases.submit(guest, room, room + "start/").status == 302
    assert len(releases.hand_in(guest.get(room).text)) == 6


def check_match_in_play(site, stored, guest):
    playing = stored["playing"]
    assert "data-my-turn" in guest.get(f"/t/{playing['code']}/").text
    match = Match.objects.get(room__code=playing["code"])
    [person] = site.seat(match, playing=False, cookie=guest.cookie)
    wait_until(lambda: person.on_turn, what="the guest's turn")
    assert (person.furthest, list(person.hand)) == (playing["moves"], playing["hand"])
    person.playing, person.thinks = True, 0.02
    wait_until(Match.objects.filter(pk=match.pk, sequence=4).exists, 120, "the match to end and be counted")
    assert "Zoë" in guest.get(match.get_absolute_url()).text
