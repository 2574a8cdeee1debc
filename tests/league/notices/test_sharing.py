"""A table as text, and by the read-only link."""

import re

import pytest

from common.logs import route
from games.league.membership import clubs
from games.league.models import Entrant
from games.league.notices import calendars
from games.league.sharing import link, tables
from tests.factories import make_guest
from tests.support.league import in_order, make_club, make_event, play_event, started


@pytest.fixture
def played(club, ann, ben):
    return play_event(
        started([ann, ben], club, games=1, place="Scout hall", note="Gate 1234"), in_order(ben, ann)
    )


def test_the_whole_table_is_shared(browser, played, club, ben):
    Entrant.objects.bulk_create(
        Entrant(event=played, player=make_guest(f"Guest {number}"), played=1, points=5)
        for number in range(40)
    )
    lines = browser(ben).get(f"/events/{played.pk}/share/").context["text"].splitlines()
    assert lines[0] == "*Card night*"
    assert lines[3:-2] == ["1st Ben: 12", *(f"2nd Guest {number}: 5" for number in range(40)), "42nd Ann: 0"]
    season = club.seasons.get(lines__player=ben)
    assert "1st Ben: 120\n2nd Ann: 0" in browser(ben).get(f"/seasons/{season.pk}/share/").context["text"]


def test_names_are_not_read_as_formatting():
    assert [tables.plain(name) for name in ("_Sam_", "*Zo*", "sam_b_1")] == ["＿Sam＿", "∗Zo∗", "sam_b_1"]


def test_the_read_only_link_shows_tables_and_nothing_else(browser, played, club, ann, ben):
    assert link.path(club) == ""
    organiser, outsider, switch = browser(ann), browser(), f"/clubs/{club.slug}/tables-link/"
    for _ in range(2):
        organiser.post(switch)
    clubs.edit(club, ann, notice="Fees are due")
    first, planned = link.path(club), make_event(club, name="Planned")
    hidden = [
        club.invitation,
        club.slug,
        calendars.subscription(club, ben).secret,
        "Cat",
        "Scout",
        "1234",
        "Fees",
    ]
    hidden += [played.tables.get().match.room.code, "Planned", "<form", "<script", "<img"]
    season = club.seasons.get(lines__player=ben)
    for path in (first, link.path(club, played), link.path(club, season)):
        page = outsider.get(path)
        text = re.sub(r"<link .*|" + club.tables_secret, "", page.text)
        assert "<bdi>Ben</bdi>" in text
        assert [word for word in hidden if word in text] == []
        assert all(href.startswith(first) for href in re.findall(r'<a [^>]*href="([^"]+)', page.text))
        assert (page["Referrer-Policy"], page["X-Robots-Tag"], page.cookies) == ("no-referrer", "noindex", {})
        assert club.tables_secret not in route(path)
        assert outsider.post(path).status_code == 405
    others = link.path(club, planned), link.path(club, make_club().seasons.get()), club.get_absolute_url()
    assert {outsider.get(path).status_code for path in (*others, f"/invite/{club.tables_secret}/")} == {404}
    assert club.tables_secret not in browser(ben).get(f"/events/{played.pk}/share/").text
    organiser.post(switch, {"shown": club.tables_secret})
    club.refresh_from_db()
    assert [outsider.get(path).status_code for path in (first, link.path(club))] == [404, 200]
    organiser.post(f"{switch}?off")
    assert outsider.get(link.path(club)).status_code == 404
