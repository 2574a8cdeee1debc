"""Hall nights among the faults. Results go over HTTP: twice, late, from two people, and for old seatings."""

import http.client
import json
import threading
import time
from collections import Counter
from contextlib import suppress
from urllib.parse import urlencode

from django.conf import settings
from django.urls import reverse

from games.league.hall import tables
from games.league.models import Event
from games.league.sides import by_side
from tests.faults.formats import audit_event
from tests.support.browser import session_key
from tests.support.commands import fetch
from tests.support.hall import hall_night, seat_next
from tests.support.league import make_club
from tests.support.processes import wait_until

GAMES = 3
# By format. The first two make two tables, and with partners one sits out. The knockout takes three games.
PLAYERS = {"league": 7, "partners": 9, "knockout": 9}
CSRF_TOKEN = "a" * 32
AGAIN_SECONDS = 0.3
GIVE_UP_SECONDS = 120


class Phone(threading.Thread):
    """Sends one result until a worker has answered it twice, as an outbox does that missed an answer."""

    def __init__(self, servers, table, seat, scores):
        super().__init__(daemon=True)
        self.servers, self.seating, self.outcomes = servers, table.seating, []
        self.path = reverse("table_result", args=[table.event_id, table.seating])
        self.body = urlencode({f"score-{pk}": score for pk, score in scores.items()}).encode()
        session = f"{settings.SESSION_COOKIE_NAME}={session_key(seat.entrant.player)}"
        cookie = f"{session}; {settings.CSRF_COOKIE_NAME}={CSRF_TOKEN}"
        self.headers = {"Cookie": cookie, "X_CSRFToken": CSRF_TOKEN, "Accept": "application/json"}
        self.worker = seat.pk

    def run(self):
        deadline = time.monotonic() + GIVE_UP_SECONDS
        while len(self.outcomes) < 2 and time.monotonic() < deadline:
            self.worker += 1
            server = self.servers[self.worker % len(self.servers)]
            with suppress(OSError, http.client.HTTPException):
                if (
                    server.ready
                    and (got := fetch(server.url + self.path, self.body, **self.headers)).status < 500
                ):
                    self.outcomes.append(json.loads(got.content)["outcome"])
            time.sleep(AGAIN_SECONDS)


class Halls:
    def __init__(self, site, chance, key):
        self.site, self.chance, self.format = site, chance, key
        self.held, self.phones, self.late = [], [], []
        self.scores, self.replaced = {}, set()  # by seat id, and the seatings that no table has any more

    @property
    def over(self):
        sent = not any(phone.is_alive() for phone in self.phones)
        return sent and not Event.objects.filter(
            pk__in=[one.pk for one in self.held], state__in=Event.RUNNING
        )

    def play_a_game(self):
        """Call it just before a fault, which then races the results."""
        if not self.held or self.held[-1].seated == GAMES:
            self.held.append(
                hall_night(PLAYERS[self.format], make_club(open=True), games=GAMES, format=self.format)
            )
        event = self.held[-1]
        if event.played_as.free_seating:
            self._play_with_swaps(event)
        else:
            self._play_by_seeds(event)

    def _play_by_seeds(self, event):
        wait_until(lambda: not event.tables.owing().exists(), GIVE_UP_SECONDS, "the last game's results")
        seat_next(event)
        self._send(self._phones(event, self.scores))

    def _play_with_swaps(self, event):
        seat_next(event)
        stale = self._phones(event, {})
        if self.chance.random() < 0.5:
            tables.seat_again(event, event.club.founder)
        one, other = (table.seats.first().entrant.player_id for table in tables.current(event))
        tables.swap(event, event.club.founder, one, other)
        self.replaced |= {phone.seating for phone in stale}
        phones = self._phones(event, self.scores)
        # The last table has no signal until the next game has been seated.
        self._send(stale[::2] + phones[:2] + self.late)
        self.late = phones[2:]

    def finish(self):
        while self.held[-1].seated < GAMES:
            self.play_a_game()
        self._send(self.late)

    def _phones(self, event, kept):
        """Two for each table, with the same scores."""
        phones = []
        for table in tables.current(event):
            seats = list(table.seats.all())
            by_sides = [(side, self.chance.randrange(0, 60, 10)) for side in by_side(seats)]
            scores = {seat.pk: score for side, score in by_sides for seat in side}
            kept.update(scores)
            phones += [Phone(self.site.servers, table, seat, scores) for seat in seats[:2]]
        return phones

    def _send(self, phones):
        self.phones += phones
        for phone in phones:
            phone.start()

    def audit(self):
        entered = Counter()
        for phone in self.phones:
            assert len(phone.outcomes) == 2
            assert set(phone.outcomes) <= (
                {"refused"} if phone.seating in self.replaced else {"entered", "same"}
            )
            entered[phone.seating] += phone.outcomes.count("entered")
        assert max(entered.values()) == 1
        for event in self.held:
            event.refresh_from_db()
            for table in event.tables.all():
                assert [seat.score for seat in table.seats.all()] == [
                    self.scores[seat.pk] for seat in table.seats.all()
                ]
            audit_event(event)
