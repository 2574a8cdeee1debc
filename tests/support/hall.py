"""Hall nights for tests. `tests.support.league.sweep` moves one on after its results."""

from games.league.hall import door, tables
from games.league.locking import changing
from games.league.points import results, scoring
from tests.factories import make_player
from tests.support.league import make_club, make_event, sweep


def hall_night(players, club=None, **plan):
    """A night with these people in the hall, and no game seated. `players` is a list, or how many to make."""
    players = [make_player() for _ in range(players)] if isinstance(players, int) else players
    club = club or make_club()
    event = make_event(club, in_hall=True, **plan)
    for player in players:
        if club.member(player):
            door.tick(event, club.founder, [player.pk])
        else:
            door.arrive(event, player, club.invitation)
    return event


def seat_next(event):
    """Returns the tables of the game that it seats."""
    event.refresh_from_db()
    tables.seat(event, event.club.founder, event.seated + 1, despite_owing=True)
    return list(tables.current(event))


def seated_in_a_hall(players, club=None, **plan):
    """A hall night whose first game has been seated."""
    event = hall_night(players, club, **plan)
    seat_next(event)
    return event


def give_result(table, scores=None):
    """`scores` are in the order of the seats' ids, and by default 0, 10, 20 and 30. Returns the event."""
    event, seats = table.event, list(table.seats.order_by("pk").values_list("pk", flat=True))
    finishes = scoring.by_scores(scores or range(0, 10 * len(seats), 10))
    with changing(event.club, event):
        results.write(table, dict(zip(seats, finishes, strict=True)), event.club.founder)
        results.recount(table)
    return sweep(event)
