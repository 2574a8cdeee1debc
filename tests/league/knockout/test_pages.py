"""Choosing a knockout, and what its pages say."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from games.league.formats import FORMATS
from games.league.formats.knockout import drawing
from games.league.membership import clubs
from games.league.models import Entrant
from games.league.points import results
from games.league.sharing import link
from tests.factories import make_player
from tests.support.corrections import client_of
from tests.support.hall import give_result, seat_next, seated_in_a_hall
from tests.support.league import in_order, make_club, make_event, play_event, play_table, started, sweep, wait

pytestmark = pytest.mark.django_db


def words(player, path):
    page = client_of(player).get(path)
    assert page.status_code == 200
    return " ".join(strip_tags(page.text).split())


def create(club, **fields):
    return client_of(club.founder).post(f"/clubs/{club.slug}/events/new/", fields)


@pytest.fixture
def six(club, ann, ben, cat):
    """Seeded in this order: Ann, Dev and Eve sit at table 1, and Ben, Cat and Fay at table 2."""
    players = [ann, ben, cat, *map(make_player, ("Dev", "Eve", "Fay"))]
    return started(players, club, format="knockout"), *players


def test_the_form_offers_each_format_and_ignores_what_one_does_not_ask(club):
    form = words(club.founder, f"/clubs/{club.slug}/events/new/")
    assert all(one.name in form and one.about in form for one in FORMATS.values())
    create(club, format="knockout", bots="true", number_of_games="99", top="none", seats="2")
    create(club, format="partners", seats="2", open_to="picked")
    knockout, partners = club.events.order_by("pk")
    assert (knockout.format, knockout.bots, knockout.seats) == ("knockout", False, 2)
    assert (partners.format, partners.seats, partners.open_to) == ("partners", 4, "members")


@pytest.mark.parametrize(("field", "value"), [("format", "swiss"), ("top", "1"), ("open_to", "friends")])
def test_a_bad_choice_is_refused_beside_its_field(club, field, value):
    page = create(club, **{"format": "knockout", "open_to": "top", field: value})
    assert list(page.context["form"].errors) == [field]


def test_picking_follows_the_form_and_the_others_are_told_why_not(club, ann, ben, cat):
    picking = create(club, format="knockout", open_to="picked", name="Masters").url
    client_of(ann).post(picking, {"player": [ann.pk, ben.pk]})
    event = club.events.get()
    assert {entrant.player for entrant in event.entrants.all()} == {ann, ben}
    for path in (event.get_absolute_url(), club.get_absolute_url()):
        assert "for those whom an organiser picks" in words(cat, path)
    assert "Masters Knockout" in words(ben, "/")
    assert "Masters" not in words(cat, "/")


def test_the_format_can_be_changed_only_until_the_start(club, ann, six):
    coming, running = make_event(club), six[0]
    client_of(ann).post(f"/events/{coming.pk}/edit/", {"format": "knockout"})
    assert "already started" in client_of(ann).post(f"/events/{running.pk}/edit/", {"format": "league"}).text
    assert set(club.events.values_list("format", flat=True)) == {"knockout"}


def test_pages_name_its_games_and_never_count_them(club, six):
    event, ann, *_ = six
    room = event.tables.first().match.room.get_absolute_url()
    for path in (event.get_absolute_url(), f"/events/{event.pk}/tv/", club.get_absolute_url(), room):
        page = words(ann, path)
        assert "Semi-finals" in page, path
        assert not re.search(r"(?i)game \d of|\d games", page), path
    assert "knockout" in client_of(ann).get(f"/events/{event.pk}/calendar.ics").text


def test_the_bracket_says_in_words_who_went_through_and_why(six):
    event, ann, _, _, dev, eve, _ = six
    play_table(event.tables.first(), {ann: (1, 0), dev: (2, 9), eve: (2, 9)})
    page = words(eve, sweep(event).get_absolute_url())
    assert "Seed 4 Dev 2nd, through Seed 5 Eve (you) 2nd, out A tie, settled by seed." in page
    assert "You came 2nd in the semi-finals, and the tie went to the better seed" in page
    assert "You’re through to the final" in words(dev, event.get_absolute_url())


def test_those_who_are_out_are_led_to_a_table_that_any_member_may_watch(club, six):
    event, ann, _, _, dev, eve, _ = six
    first, second = event.tables.all()
    play_table(first, in_order(ann, dev, eve))
    sweep(event)
    latecomer = make_player()
    club.members.create(player=latecomer)
    pages = {one: client_of(one).get(event.get_absolute_url()).text for one in (ann, eve, latecomer)}
    assert [one for one, page in pages.items() if "Watch table 2" in page] == [eve, latecomer]
    assert [one for one, page in pages.items() if "data-by-default" in page] == [eve]
    assert "entries are closed" in pages[latecomer]
    assert "Stop watching" in words(latecomer, second.match.room.get_absolute_url())


def test_a_void_table_is_shown_to_be_played_again(six, settings):
    settings.PACE = 1
    event, ann, *_ = six
    for table in event.tables.all():
        play_table(table)
    results.void(event.tables.first(), ann, "A misdeal")
    page = words(ann, sweep(event).get_absolute_url())
    assert "Void: to be played again" in page
    assert "Your table is played again" in page
    assert "Played again: table 1 was void" in words(ann, wait(event, minutes=2).get_absolute_url())


def test_its_winner_has_a_trophy_of_its_own_kind_and_outsiders_see_the_bracket(club, ann, ben, cat):
    event = play_event(started([ann, ben, cat], club, format="knockout"), in_order(ben, cat, ann))
    link.replace(club, ann, "")
    assert "Seed 2 Ben 1st, the winner" in words(None, link.path(club, event))
    assert "Knockout" in (text := words(ann, f"/events/{event.pk}/share/"))
    assert "1st Ben: Winner 2nd Cat: Final" in text
    clubs.edit(club, ann, open=True)
    assert "Ben wins the knockout" in words(None, event.get_absolute_url())
    for path in (club.get_absolute_url(), ben.get_absolute_url()):
        assert "Knockout winner, Card night" in words(None, path)


def test_in_a_hall_those_who_are_out_are_promised_no_table(club, ann):
    event = seated_in_a_hall(5, club, format="knockout")
    for table in event.tables.all():
        give_result(table)
    [final] = seat_next(event)
    out = event.entrants.exclude(seats__table=final).first().player
    page = words(out, event.get_absolute_url())
    assert "You’re out this time" in page
    assert "will show on this page" not in page


def test_a_large_field_costs_no_more_queries_and_shows_your_own_table():
    costs = []
    for size in (12, 36):
        event = seated_in_a_hall(size, format="knockout")
        client = client_of(event.entrants.get(seed=10).player)
        with CaptureQueriesContext(connection) as queries:
            page, _, whole = (client.get(f"/events/{event.pk}/{end}").text for end in ("", "tv/", "bracket/"))
        costs.append(len(queries))
    assert costs[0] == costs[1]
    assert re.findall(r'id="game-1-table-(\d+)"', page) == ["9", "1", "2", "3"]
    assert whole.count('id="game-1-table-') == 9


@pytest.mark.parametrize("seats", [2, 4])
def test_any_field_fits_a_television(seats):
    event, entered = make_event(make_club(), format="knockout", seats=seats), 0
    for size in (2, 9, 64, 70):
        Entrant.objects.bulk_create(Entrant(event=event, player=make_player()) for _ in range(size - entered))
        entered, screen = size, drawing.for_a_television(event.played_as.bracket)
        assert screen.columns <= 6
        assert all(len(one.shown) * one.table_rows <= one.columns * screen.rows for one in screen.stages)
        assert screen.whole_game == (size <= (64 if seats == 4 else 48))
