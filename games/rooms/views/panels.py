"""A room's panels: the waiting room, and what follows a result. They are fetched, or sent by socket."""

import hashlib
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.template.loader import render_to_string

from accounts.models import Player
from games.bots import LEVELS
from games.engine.deal import cards_in_play
from games.engine.rules import PLAYERS
from games.friends.people import Person, opponents_in
from games.live.tables.audience import Panel, Watcher
from games.models import Match, Room, Seat
from games.models.block import kept_apart_from
from games.rooms import Setup
from games.rooms.dealing.readiness import Unready, unready
from games.rooms.dealing.rematches import may_reopen
from games.rooms.dealing.starting import left_out, waited_for, why_not_start
from games.rooms.seating import why_not_join
from games.rooms.tally import SeatWins, tally
from games.rooms.views.forms import NameForm
from games.standings import rating_note
from games.text import options as wording
from games.web.visitor import visitor

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


class Panels:
    """What is the same for everyone is looked up once, however many it is drawn for."""

    def __init__(self, room: Room, seats: Sequence[Seat] | None = None) -> None:
        self.room = room
        self.seats = list(room.seats.select_related("player")) if seats is None else seats

    @cached_property
    def setup(self) -> Setup:
        return Setup.of(self.room)

    @cached_property
    def last_match(self) -> Match | None:
        return self.room.matches.exclude(ended_at=None).order_by("pk").last()

    @cached_property
    def tally(self) -> list[SeatWins]:
        return tally(self.room, self.seats)

    @cached_property
    def rating_note(self) -> str:
        return rating_note(self.room)

    @cached_property
    def opponents(self) -> dict[int, list[Person]]:
        return opponents_in(self.room.match) if self.room.match else {}

    @cached_property
    def waited_for(self) -> dict[Seat, Unready]:
        return waited_for(self.room, self.seats)

    @cached_property
    def undecided(self) -> list[Seat]:
        """Those whom a rematch waits for."""
        return list(unready(self.room, self.seats))

    def waiting(self, request: HttpRequest) -> dict[str, Any]:
        room, seats, context = self.room, self.seats, self._seating(request)
        mine, waiting = context["my_seat"], self.waited_for
        gone = [seat for seat in left_out(waiting) if seat != mine]
        absent = [
            seat for seat, why in waiting.items() if why is Unready.ABSENT and seat not in (mine, *gone)
        ]
        is_owner = mine is not None and mine.player_id == room.owner_id
        dealt_in = len(seats) - len(gone)
        rules_shown = (self.setup.fingerprint, len(cards_in_play(self.setup.rules, dealt_in)), room.seed_hash)
        return {
            **context,
            "setup": self.setup,
            "frame": hashlib.sha256(f"{rules_shown}{is_owner}".encode()).hexdigest()[:12],
            "is_owner": is_owner,
            "owner_seat": next(
                (seat for seat in seats if seat.player and seat.player_id == room.owner_id), None
            ),
            "dealt_in": dealt_in,
            "free_seats": room.size - len(seats),
            "not_yet": why_not_start(seats, waiting, gone),
            "must_confirm": mine and (not mine.ready or waiting.get(mine) is Unready.PLAYING_ELSEWHERE),
            "waited_for": [seat for seat in waiting if seat != mine],
            "absent": absent,
            "enough_without": len(seats) - len(waiting) >= PLAYERS[0],
            "left_out": gone,
            "away": [seat for seat in seats if seat != mine and (seat.away or seat in (*gone, *absent))],
            "has_company": sum(seat.player_id is not None for seat in seats) > 1,
            "changed": wording.state(self.setup.rules, self.setup.values(), room.changed),
            "rating_note": self.rating_note,
            "link": request.build_absolute_uri(room.get_absolute_url()),
            "only_this_computer": split_domain_port(request.get_host())[0] in LOOPBACK,
            "levels": LEVELS,
            "name_form": NameForm(request),
            "last_match": self.last_match,
            "tally": self.tally if self.last_match else (),
        }

    def after(self, request: HttpRequest) -> dict[str, Any]:
        seats, context = self.seats, self._seating(request)
        mine = context["my_seat"]
        keen = [seat for seat in seats if seat.ready and seat.player_id and seat != mine]
        apart = kept_apart_from([mine.player_id]) if mine and keen and not mine.ready else ()
        return {
            **context,
            # Templates call these, and only if they show them.
            "tally": lambda: self.tally,
            "opponents": lambda: self.opponents,
            "name_form": None if mine else NameForm(request),
            "undecided": lambda: [seat for seat in self.undecided if seat != mine],
            "keen": [seat for seat in keen if seat.player_id not in apart],
            "fingerprint": lambda: self.setup.fingerprint,
            "may_reopen": mine is not None and may_reopen(self.room, seats, mine.player),
        }

    def _seating(self, request: HttpRequest) -> dict[str, Any]:
        player = visitor(request)
        mine = next((seat for seat in self.seats if player and seat.player_id == player.pk), None)
        return {
            "room": self.room,
            "seats": self.seats,
            "my_seat": mine,
            "no_entry": "" if mine else why_not_join(self.room, player),
        }


def draw_panels(
    room: Room, seats: Sequence[Seat], watchers: Sequence[Watcher], again: bool
) -> dict[Watcher, Panel]:
    """For the seated watchers' sockets. With `again`, all that has changed is who wants a rematch."""
    panels, drawn = Panels(room, seats), {}
    players = {seat.player_id: seat.player for seat in seats if seat.player}
    for watcher in watchers:
        if watcher.player_id in players and watcher.csrf_secret:
            request = _PageRequest(watcher, players[watcher.player_id])
            if room.match:
                template, context = "rooms/after.html", {**panels.after(request), "again": again}
            else:
                template, context = "rooms/company.html", panels.waiting(request)
            html = render_to_string(template, {**context, "by_socket": True}, request)
            drawn[watcher] = Panel(" ".join(html.split()), context.get("frame", "result"))
    return drawn


class _PageRequest(HttpRequest):
    """The request with which a socket's page would have fetched its panel."""

    def __init__(self, watcher: Watcher, player: Player) -> None:
        super().__init__()
        self._page_scheme, _, host = (settings.SITE_URL or watcher.origin).partition("://")
        self.META = {"HTTP_HOST": host, "CSRF_COOKIE": watcher.csrf_secret}
        self.user, self.session = player, SessionStore(watcher.session_key)

    @property
    def scheme(self) -> str:
        return self._page_scheme
