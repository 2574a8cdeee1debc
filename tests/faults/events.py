"""Events that run among the faults, and what must be true of them afterwards."""

from collections import Counter

from games.league.events import states
from games.league.models import Event, EventTable
from games.league.points import standings
from games.models import Match
from tests.factories import make_player
from tests.support.league import make_club, make_event

PLAYERS, GAMES = 7, 3


class Events:
    """One at a time, each run by the workers alone."""

    def __init__(self, site):
        self.site, self.held, self.tables_seen = site, [], set()

    @property
    def over(self):
        self.sit_down()
        return not Event.objects.filter(pk__in=self.held).exclude(state__in=Event.OVER).exists()

    def keep_one_going(self):
        """It is started just before a fault, which then races its seating."""
        if self.over:
            club = make_club(open=True)
            event = make_event(club, *(make_player() for _ in range(PLAYERS)), games=GAMES, timer=60, cap=60)
            states.start_now(event, club.founder)
            self.held.append(event.pk)

    def sit_down(self):
        for table in EventTable.objects.exclude(match=None).exclude(pk__in=self.tables_seen):
            self.tables_seen.add(table.pk)
            self.site.seat(table.match)

    def audit(self):
        for event in Event.objects.filter(pk__in=self.held):
            assert (event.state, event.seated) == ("finished", GAMES)
            games, points = Counter(), Counter()
            for table in event.tables.all():
                sat = list(table.match.participants.all())
                for one in sat:
                    games[table.game, one.player_id] += 1
                    halves = (
                        sum(2 * (other.score > one.score) + (other.score == one.score) for other in sat) - 1
                    )
                    points[one.player_id] += 6 * halves / (len(sat) - 1)
            assert list(games.values()) == [1] * PLAYERS * GAMES
            lines = standings.of_event(event)
            assert {line.player_id: line.totals.points for line in lines} == points
            assert {trophy.player_id for trophy in event.trophies.all()} == standings.winners(lines)
        # No match was dealt and then forgotten.
        assert (
            Match.objects.filter(source="event").count()
            == len(self.tables_seen)
            == 2 * GAMES * len(self.held)
        )
