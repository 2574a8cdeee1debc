"""A big club's pages ask the database for no more than a small club's."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from accounts.models import Player
from games.league.membership import members
from games.league.models import Club, Entrant, Event, Member
from games.league.points import tally
from tests.factories import make_guest, make_player
from tests.support.league import make_club, make_event

pytestmark = pytest.mark.django_db


def fill(club, size, weeks):
    """A season of weekly nights that everyone played, and an event to come that they have all entered."""
    now = timezone.now()
    names = [f"p{club.pk}-{number}" for number in range(size)]
    players = Player.objects.bulk_create(
        Player(username=name, name_key=name, nickname=name, is_guest=True) for name in names
    )
    Member.objects.bulk_create(Member(club=club, player=player) for player in players)
    club.seasons.update(first_day=now - timedelta(weeks=weeks + 1))
    played = Event.objects.bulk_create(
        Event(club=club, name="Night", options=club.options, state="finished", seated=3, **when)
        for start in (now - timedelta(weeks=week + 1) for week in range(weeks))
        for when in [{"starts_at": start, "deadline": start, "day": start.date()}]
    )
    Entrant.objects.bulk_create(
        Entrant(event=event, player=player, played=3, points=(number + event.pk) % 37, score=number)
        for event in played
        for number, player in enumerate(players)
    )
    coming = club.events.filter(state="scheduled").first() or make_event(club)
    Entrant.objects.bulk_create(Entrant(event=coming, player=player) for player in players[1:])
    tally.events(played)
    return club.seasons.earliest("first_day")


def cost(client, path):
    """How many queries the page makes, and how many rows they return."""
    reads = []

    def note(execute, sql, params, many, context):
        if sql.lstrip("(").startswith("SELECT"):
            reads.append((sql, params))
        return execute(sql, params, many, context)

    with connection.execute_wrapper(note):
        assert client.get(path).status_code == 200
    with connection.cursor() as cursor:
        return len(reads), sum(cursor.execute(*read) and len(cursor.fetchall()) for read in reads)


def test_a_club_of_400_costs_what_a_club_of_40_does(client):
    costs = []
    for size, weeks in ((40, 6), (400, 26)):
        founder = make_player()
        club = make_club(founder, open=True)
        season = fill(club, size, weeks)
        client.force_login(founder)
        client.get("/")
        paths = (club.get_absolute_url(), "/", founder.get_absolute_url(), season.get_absolute_url())
        *others, (queries, rows) = [cost(client, path) for path in paths]
        # The season's page links to each night.
        costs.append([*others, (queries, rows - weeks)])
    assert costs[1] == costs[0]


def test_the_sites_club_reads_no_crowd_for_a_guest_who_is_a_member(client):
    club, guest = Club.objects.get(of_the_site=True), make_guest("Sam")
    members.join(club, guest)
    fill(club, 400, 6)
    client.force_login(guest)
    assert cost(client, club.get_absolute_url())[1] < 100
