"""Personal links and finished hall nights for tests, and who has what in a club."""

import secrets

from django.test import Client
from django.utils import timezone

from games.league.membership import links
from games.league.models import (
    Adjustment,
    CarriedPoints,
    Entrant,
    Event,
    EventSeat,
    EventTable,
    Regular,
    SeasonLine,
    SheetSeat,
    Trophy,
)
from games.league.points import results, scoring, standings
from tests.factories import make_guest

NAME = "Samantha Nomvula Naidoo-van der Merwe Jr"


def link_for(club, player, by=None):
    member = club.members.get(player=player)
    return links.make(member, by or club.founder, secrets.token_hex(), links.version(member))


def take(club, old, taker=None):
    taker = taker or make_guest()
    links.take(link_for(club, old), taker, make_guest)
    return taker


def client_of(player):
    client = Client()
    client.force_login(player)
    return client


def seat_game(event, game, players):
    table = event.tables.create(game=game, number=1, real_cards=True)
    for player in players:
        table.seats.create(entrant=event.entrants.get_or_create(player=player)[0])
    return table


def enter_result(table, *players):
    """They finish in this order."""
    seats = [table.seats.get(entrant__player=player).pk for player in players]
    finishes = scoring.by_scores([10 * place for place in range(len(players))])
    results.write(table, dict(zip(seats, finishes, strict=True)), players[0])
    results.recount(table)


def night(club, *games):
    now = timezone.now()
    plan = {"name": "Hall night", "options": club.options, "in_hall": True, "games": len(games)}
    times = {"starts_at": now, "deadline": now, "day": club.day_of(now)}
    event = club.events.create(state=Event.State.FINISHED, seated=len(games), **plan, **times)
    for game, players in enumerate(games, 1):
        enter_result(seat_game(event, game, players), *players)
    return event


def points(event):
    return {line.player_id: line.totals.points for line in standings.of_event(event) if line.rank}


def state(club):
    """All that the club shows of who has what."""
    rows = (
        club.members.filter(left_at=None).values_list("player", "listed", "joined_at"),
        Entrant.objects.values_list(
            "event", "player", "points", "played", "unranked", "withdrawn", "in_the_hall"
        ),
        EventSeat.objects.values_list("pk", "entrant__player", "points"),
        EventTable.objects.values_list("pk", "entered_by"),
        SeasonLine.objects.values_list("season", "player", "points", "carried", "adjusted"),
        Trophy.objects.values_list("event", "season", "player"),
        Adjustment.objects.values_list("pk", "player"),
        CarriedPoints.objects.values_list("pk", "player"),
        Regular.objects.values_list("series", "player"),
        SheetSeat.objects.values_list("pk", "member__player"),
    )
    return [set(one) for one in rows]
