"""Knockouts for tests. Players are named by their seeds: Seed1, Seed2 and so on."""

from accounts.models import Player
from games.league.hall import door, tables
from games.league.points import standings
from tests.factories import make_player
from tests.support.hall import give_result
from tests.support.league import make_club, make_event, sweep


def seeds(count):
    return [make_player(f"Seed{number}") for number in range(1, count + 1)]


def in_a_hall(players, club=None, **plan):
    """They have entered in this order, and are all here. No game is seated."""
    event = make_event(club or make_club(), *players, format="knockout", in_hall=True, **plan)
    door.tick(event, event.club.founder, [player.pk for player in players])
    return event


def seat(event, **how):
    """Seat whatever is next."""
    event.refresh_from_db()
    tables.seat(event, event.club.founder, event.played_as.next_game, **how)
    return sweep(event)


def drawn(event, game=None):
    """The seeds at each of a game's tables."""
    in_game = event.tables.filter(game=game or event.seated)
    return [sorted(table.seats.values_list("entrant__seed", flat=True)) for table in in_game]


def finish(event, scores=None):
    """Type each result that is owed. `scores` are by seed, and by default the seed itself."""
    for table in event.tables.owing().filter(voided_by=None):
        at_it = table.seats.order_by("pk").values_list("entrant__seed", flat=True)
        give_result(table, [(scores or {}).get(seed, seed) for seed in at_it])
    return sweep(event)


def ranks(event):
    """By seed."""
    seed_of = dict(event.entrants.values_list("player", "seed"))
    return {seed_of[line.player_id]: line.rank for line in standings.of_event(event)}


def champion(event):
    """Who holds its trophy."""
    return Player.objects.filter(pk__in=event.trophies.values("player")).first()
