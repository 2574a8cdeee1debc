"""Events that run among the faults, and what must be true of them afterwards."""

from games.league.events import states
from games.league.models import Event, EventTable
from games.models import Match
from tests.factories import make_player
from tests.faults.formats import audit_event
from tests.support.league import make_club, make_event

# By format: its players, and the matches that they need.
FIELDS = {"league": (7, 6), "knockout": (7, 3), "partners": (6, 6)}


class Events:
    """One of each format at a time, each run by the workers alone."""

    def __init__(self, site):
        self.site, self.held, self.tables_seen = site, [], set()

    @property
    def running(self):
        self.sit_down()
        events = Event.objects.filter(pk__in=self.held).exclude(state__in=Event.OVER)
        return set(events.values_list("format", flat=True))

    def keep_each_going(self):
        """They are started just before a fault, which then races their seating."""
        for key in sorted(FIELDS.keys() - self.running):
            club, players = make_club(open=True), [make_player() for _ in range(FIELDS[key][0])]
            event = make_event(club, *players, format=key, timer=60, cap=60)
            states.start_now(event, club.founder)
            self.held.append(event.pk)

    def sit_down(self):
        for table in EventTable.objects.exclude(match=None).exclude(pk__in=self.tables_seen):
            self.tables_seen.add(table.pk)
            self.site.seat(table.match)

    def audit(self):
        events = list(Event.objects.filter(pk__in=self.held))
        assert {event.format for event in events} == FIELDS.keys()
        for event in events:
            audit_event(event)
        # No match was dealt and then forgotten.
        needed = sum(FIELDS[event.format][1] for event in events)
        assert Match.objects.filter(source="event").count() == len(self.tables_seen) == needed
