"""Partners' matches are counted apart, and every page about one speaks of sides."""

import csv
import io
from dataclasses import replace

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from games import live
from games.engine.record import as_record
from games.models import Match, Partnership, Rating, Rivalry, Statistic, WinCount
from games.players.bans import ban
from games.players.deletion import delete_account
from games.players.export import export
from games.players.guests import merge_guest
from games.standings import void_match, who_is_rated
from games.text.transcript import transcript
from tests.factories import make_guest, make_match, make_player, make_room
from tests.support.results import BOT, PARTNERS, ended, standings
from tests.support.table import play_until

pytestmark = pytest.mark.django_db

TWO_ROUNDS = replace(PARTNERS, end_at=2)


@pytest.fixture
def four(ann, ben):
    """Ann and Cat against Ben and Dan."""
    return ann, ben, make_player("Cat"), make_player("Dan")


def records(player):
    return {row["partner"]: (row["won"], row["tied"], row["lost"]) for row in export(player)["partners"]}


def words(response):
    return " ".join(strip_tags(response.text).split())


def assert_rebuild_agrees():
    counted = standings()
    Partnership.objects.update(won=99)
    call_command("rebuild", stdout=io.StringIO())
    assert standings() == counted


def test_they_count_for_the_record_with_each_partner_and_nothing_else(four):
    ann, ben, cat, _ = four
    ended(*four, rules=PARTNERS, public=True)
    ended(BOT, ann, ben, cat, rules=PARTNERS)
    ended(ann, BOT, BOT, BOT, rules=PARTNERS)
    ended(ann, BOT, BOT, BOT, rules=PARTNERS, away=[ann], left=[ann])
    assert records(ann) == {"Cat": (1, 0, 1), "(bots)": (1, 0, 1)}
    assert records(ben) == {"Dan": (0, 0, 1), "(bots)": (1, 0, 0)}
    assert not any(model.objects.exists() for model in (Statistic, Rivalry, WinCount, Rating))
    assert_rebuild_agrees()


def test_they_break_no_streak_and_use_up_none_of_a_pairs_rated_matches(four):
    ann, ben, *_ = four
    for _ in range(2):
        ended(ann, ben)
    # As an earlier release stored them.
    for match in Match.objects.all():
        del match.options["partners"]
        match.save()
    ended(ben, ann, BOT, BOT, rules=PARTNERS)
    room = make_room(ann, ben, public=True)
    assert who_is_rated(room).players == {ann.pk, ben.pk}
    ended(ann, ben)
    assert not who_is_rated(room).players
    assert Statistic.objects.get(player=ann, preset="", opponents="").streak == 3


def test_the_room_says_why_it_is_not_rated(four):
    rated = who_is_rated(make_room(*four, public=True, partners=True))
    assert (rated.players, "partners share their result" in rated.note) == (set(), True)


@pytest.mark.parametrize(
    ("leavers", "results", "headline"),
    [
        ((), "won lost won lost", "Ann and Cat won"),
        ((0,), "left lost won lost", "Cat won"),
        ((1,), "won left won lost", "Ann and Cat won"),
        ((0, 2), "left won left won", "Ben and Dan won"),
        ((0, 1, 2, 3), "left left left left", "A finished match"),
    ],
)
def test_only_a_leaver_loses_the_result(client, four, leavers, results, headline):
    match = ended(*four, rules=PARTNERS, left=[four[seat] for seat in leavers])
    assert [seat.result for seat in match.participants.all()] == results.split()
    for player, result in zip(four, results.split(), strict=True):
        assert list(records(player).values()) == [(1, 0, 0) if result == "won" else (0, 0, 1)]
        assert export(player)["matches"][0]["result"] == result
    page = client.get(match.get_absolute_url())
    assert f"<h1>{headline}</h1>" in page.text
    assert "tied" not in words(page).lower()
    assert_rebuild_agrees()


@pytest.mark.parametrize("remove", [ban, delete_account])
def test_a_bot_plays_on_for_a_partner_who_is_banned_or_deleted(four, remove):
    match = make_match(*four, partners=True, end_by="rounds", end_at=1, seed="1" * 64)
    play_until(match, lambda position: position.moves == 4)
    remove(four[0])
    play_until(match, lambda position: position.over)
    first, second, third, fourth = match.participants.all()
    assert (first.place, first.left) == (4, True)
    assert (third.place, second.place, fourth.place) == (
        (1, 3, 3) if third.score < second.score else (3, 1, 1)
    )
    assert list(records(four[2])) == [four[0].name]


def test_only_equal_sides_tie(client, ann):
    match = ended(ann, BOT, BOT, BOT, rules=replace(TWO_ROUNDS, hand_size=3), places=(1, 1, 1, 1))
    assert records(ann) == {"(bots)": (0, 1, 0)}
    assert export(ann)["matches"][0]["result"] == match.participants.first().result == "tied"
    assert "The two sides tied" in client.get(match.get_absolute_url()).text
    assert_rebuild_agrees()


def test_an_aborted_or_void_match_leaves_no_record(four):
    live.abort(make_match(*four, partners=True))
    ended(*four, rules=PARTNERS)
    void_match(ended(*four, rules=PARTNERS, places=(3, 1, 3, 1)))
    assert records(four[0]) == {"Cat": (1, 0, 0)}
    assert_rebuild_agrees()


def test_a_guest_sees_their_record_and_brings_it_to_their_account(browser, ann, ben):
    guest = make_guest("Zodwa")
    assert 'id="partners"' not in browser(guest).get("/you/").text
    ended(guest, BOT, ben, BOT, rules=PARTNERS)
    ended(guest, BOT, BOT, BOT, rules=PARTNERS)
    ended(BOT, ann, BOT, ben, rules=PARTNERS)
    assert "Ben 1 0 0" in words(browser(guest).get("/you/"))
    merge_guest(guest, ann)
    assert (records(ann), records(ben)) == ({"Ben": (1, 0, 1), "(bots)": (1, 0, 0)}, {"Ann": (1, 0, 1)})
    assert not Partnership.objects.filter(player=guest).exists()
    assert_rebuild_agrees()


def test_a_private_match_is_in_the_record_only_for_the_two_partners(browser, four):
    ann, ben, cat, _ = four

    def shown(viewer):
        rows = browser(viewer).get("/players/Ann/").context["partnerships"]
        return [(row.partner.name, row.won, row.lost) for row in rows]

    ended(*four, rules=PARTNERS)
    assert 'id="partners"' not in browser().get("/players/Ann/").text
    ended(*four, rules=PARTNERS, places=(3, 1, 3, 1), public=True)
    assert shown(ann) == shown(cat) == [("Cat", 1, 1)]
    assert shown(ben) == shown(None) == [("Cat", 0, 1)]


@pytest.mark.parametrize("path", ["/players/Ann/", "/players/Ann/matches.csv", "/you/"])
def test_the_queries_do_not_grow_with_the_partners(browser, ann, path):
    client, counts = browser(ann), []
    for more in (1, 3):
        for _ in range(more):
            ended(ann, BOT, make_player(), BOT, rules=PARTNERS)
        client.get(path)  # it asks for the new matches' reviews
        with CaptureQueriesContext(connection) as queries:
            client.get(path)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_history_its_file_the_match_page_and_the_transcript_name_the_sides(browser, four):
    match = ended(*four, rules=TWO_ROUNDS, left=[four[1]])
    won, lost, *_ = (seat.score for seat in match.participants.all())
    client = browser(four[0])
    assert "Won With Cat v Ben and Dan" in words(client.get("/players/Ann/"))
    assert not client.get("/players/Ann/?against=people").context["matches"]
    (row,) = csv.DictReader(io.StringIO(client.get("/players/Ann/matches.csv").text))
    assert (row["partner"], row["opponents"], row["players"]) == ("Cat", "Ben; Dan", "4")

    page = client.get(match.get_absolute_url())
    assert 'og:title" content="Ann and Cat v Ben and Dan"' in page.text
    assert f"Won Ann and Cat {won} Lost Ben left and Dan {lost}" in words(page)
    assert [len(scores) for scores in page.context["rounds"]] == [2, 2]
    assert "went out, so Ann and Cat won round" in page.text

    lines = [line.strip() for line in transcript(as_record(match.record()))]
    assert "Partners: Ann and Cat v Ben and Dan" in lines
    assert any(line.startswith("Ben and Dan: ") and line.endswith(f"total {lost}") for line in lines)
    assert [line.split(",")[0] for line in lines[-3:]] == ["1. Ann and Cat", "3. Dan", "4. Ben"]
