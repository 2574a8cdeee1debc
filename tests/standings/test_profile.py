import csv
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine import CLASSIC
from games.web.downloads import DOWNLOADS
from tests.factories import make_guest, make_match
from tests.support.results import BOT, ended, member

pytestmark = pytest.mark.django_db


def rows(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def test_a_profile_is_found_in_any_letter_case_and_shows_no_e_mail(client):
    member("Zoë M", email="zoe@example.org")
    page = client.get("/players/ZOË M/")
    assert (page.status_code, "example.org" in page.text) == (200, False)


def test_guests_and_banned_players_have_no_profile(client):
    for name in (make_guest().username, member("Ann", is_active=False).username, "Nobody"):
        assert [client.get(f"/players/{name}/{file}").status_code for file in ("", "matches.csv")] == [
            404,
            404,
        ]


def test_a_profile_with_no_matches_offers_its_owner_a_game_and_nothing_to_filter(client, ann):
    assert "Play now" not in client.get("/players/Ann/").text
    client.force_login(ann)
    empty = client.get("/players/Ann/").text
    assert ("Play now" in empty, "All rules" in empty) == (True, False)
    ended(ann, BOT)
    for query in ("", "?preset=classic"):
        played = client.get(f"/players/Ann/{query}").text
        assert ("Play now" in played, "All rules" in played) == (False, True)


def test_the_tabs_choose_the_slice_of_statistics(client, ann, ben):
    ended(ann, ben)
    ended(ann, BOT)
    ended(BOT, ann, rules=CLASSIC)
    client.force_login(ann)

    def shown(query):
        totals = client.get(f"/players/Ann/?{query}").context["totals"]
        return totals and (totals.matches, totals.wins)

    queries = ["", "against=bots", "preset=Classic", "preset=classic&against=people"]
    assert [shown(query) for query in queries] == [(3, 2), (2, 1), (1, 0), None]
    lists = [client.get(f"/players/Ann/?{query}").context["matches"] for query in queries]
    assert list(map(len, lists)) == [3, 2, 1, 0]


def test_the_chart_follows_the_rating_once_there_are_enough_matches(client, ann, ben, monkeypatch):
    monkeypatch.setattr("games.standings.chart.FEWEST_MATCHES", 2)
    ended(ann, ben, rated=True)
    page = client.get("/players/Ann/").text
    assert "1526" in page
    assert "Low 1500" not in page
    ended(ben, ann, rated=True)
    ((rating, chart),) = client.get("/players/Ann/").context["ratings"]
    start, peak, end = (float(point.split(",")[1]) for point in chart.line.split())
    assert peak < start < end
    assert (chart.first, chart.highest, chart.lowest) == (1500, 1526, rating.points)


def test_a_visitors_own_head_to_head_is_always_shown(browser, ann):
    rivals = [member(f"Rival {number}") for number in range(9)]
    for rival in rivals:
        ended(ann, rival, public=True)
    for visitor, expected in ((None, rivals[:8]), (rivals[8], rivals)):
        assert [row.opponent for row in browser(visitor).get("/players/Ann/").context["rivals"]] == expected


@pytest.mark.parametrize("path", ["/players/Ann/", "/players/Ann/matches.csv"])
def test_a_private_match_is_listed_only_to_its_players(browser, ann, ben, admin_user, path):
    public, shared, alone = ended(ann, BOT, public=True), ended(ann, ben), ended(ann, BOT)
    matches = [public, shared, alone, make_match(ann, ben, public=True)]
    for visitor, expected in [
        (ann, [public, shared, alone]),
        (ben, [public, shared]),
        (None, [public]),
        (make_guest(), [public]),
        (admin_user, [public]),
    ]:
        text = browser(visitor).get(path).text
        assert [match for match in matches if match.slug in text] == expected


def test_the_history_is_paged_newest_first_and_the_csv_has_it_all(browser, ann):
    played, client = [ended(ann, BOT) for _ in range(21)], browser(ann)
    pages = [client.get("/players/Ann/", {"page": page}).context for page in (1, 2)]
    assert [sat.match for page in pages for sat in page["matches"]] == played[::-1]
    assert [page["page"].more for page in pages] == [True, False]
    assert len(rows(client.get("/players/Ann/matches.csv"))) == 21


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("-2", "'-2"),
        ("007", "'007"),
        ("true", "'true"),
        ("Jan 5", "'Jan 5"),
        ('Zoë, "Z"',) * 2,
    ],
)
def test_names_stay_text_in_a_spreadsheet(client, ann, name, cell):
    ended(member(name), ann, rated=True)
    (row,) = rows(client.get("/players/Ann/matches.csv"))
    assert (row["opponents"], row["rating_change"], row["result"]) == (cell, "-26", "lost")


def test_downloads_are_limited(browser, ann, monkeypatch):
    monkeypatch.setattr("accounts.limits.time.time", lambda: 1_800_000_000.0)
    for _ in range(DOWNLOADS.most):
        DOWNLOADS.count("127.0.0.1")
    for path in ("/players/Ann/matches.csv", "/accounts/data.json"):
        assert browser(ann).get(path).status_code == 429


@pytest.mark.parametrize("path", ["/players/Ann/", "/players/Ann/matches.csv"])
def test_the_queries_do_not_grow_with_the_history(browser, ann, ben, path, monkeypatch):
    monkeypatch.setattr("games.standings.chart.FEWEST_MATCHES", 1)
    ended(ann, ben, rated=True)
    client, counts = browser(ben), []
    for numbers in (range(1), range(1, 12)):
        for number in numbers:
            ended(ann, member(f"Rival {number}"), make_guest(), BOT, rated=True)
        with CaptureQueriesContext(connection) as queries:
            client.get(path)
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 20


def test_head_to_head_shows_a_private_match_only_to_its_players(client, ann, ben):
    cat = member("Cat")
    ended(ann, ben)
    ended(ann, cat)
    ended(cat, ann, public=True)

    def rivals():
        page = client.get(ann.get_absolute_url())
        return {row.opponent.name: (row.ahead, row.behind) for row in page.context["rivals"]}

    assert rivals() == {"Cat": (0, 1)}
    client.force_login(ben)
    assert rivals() == {"Ben": (1, 0), "Cat": (0, 1)}
    client.force_login(ann)
    assert rivals() == {"Ben": (1, 0), "Cat": (1, 1)}
