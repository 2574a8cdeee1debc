"""A room's panels: the waiting room, and what follows a result.

A panel depends only on the room and the player, so the same code serves a request and a socket. The few parts
that need a request (the room's link, the name form) come with the page, and a socket sends placeholders.
"""

import hashlib
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

from django.template.loader import render_to_string

from accounts.models import Player
from games.bots import LEVELS
from games.engine.deal import cards_in_play
from games.engine.rules import PLAYERS
from games.live.tables.audience import Panel
from games.models import Block, Match, Room, Seat
from games.rooms import Setup
from games.rooms.dealing.readiness import Unready, unready
from games.rooms.dealing.rematches import may_reopen
from games.rooms.dealing.sides import PER_SIDE, sides_fingerprint
from games.rooms.dealing.starting import left_out, waited_for, why_not_start
from games.rooms.seating import latecomers_partner, why_not_join
from games.rooms.tally import Wins, tally
from games.rooms.views.sides import sides_context
from games.standings import Rated, who_is_rated
from games.text import options as wording
from games.web.forms import WITHOUT_A_REQUEST

# Whoever sees the room while held to be busy elsewhere can say that they are ready after all.
BUSY = (Unready.PLAYING_ELSEWHERE, Unready.LEARNING)


class Panels:
    """Builds the templates' contexts, and caches the queries that are the same for every player."""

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
    def tally(self) -> list[Wins]:
        return tally(self.room, self.seats)

    @cached_property
    def rated(self) -> Rated:
        return who_is_rated(self.room)

    @cached_property
    def waited_for(self) -> dict[Seat, Unready]:
        return waited_for(self.room, self.seats)

    @cached_property
    def undecided(self) -> list[Seat]:
        """Those whom a rematch waits for: whoever has yet to ask, and after that whoever is not there."""
        return [seat for seat in self.seats if not seat.ready] or list(unready(self.room, self.seats))

    @cached_property
    def kept_apart(self) -> set[frozenset[int]]:
        """The pairs of seated players with a block between them."""
        ids = [seat.player_id for seat in self.seats if seat.player_id]
        blocks = Block.objects.filter(player__in=ids, blocked__in=ids)
        return set(map(frozenset, blocks.values_list("player", "blocked")))

    def waiting(self, player: Player | None) -> dict[str, Any]:
        room, seats, context = self.room, self.seats, self._seating(player)
        mine, waiting = context["my_seat"], self.waited_for
        gone = [seat for seat in left_out(waiting) if seat != mine]
        absent = [
            seat for seat, why in waiting.items() if why is Unready.ABSENT and seat not in (mine, *gone)
        ]
        is_owner = mine is not None and mine.player_id == room.owner_id
        dealt_in = len(seats) - len(gone)
        owner = next((seat for seat in seats if seat.player and seat.player_id == room.owner_id), None)
        # All that the parts which a socket leaves out depend on. If it changes, the page fetches them.
        rules = (self.setup.fingerprint, len(cards_in_play(self.setup.rules, dealt_in)), room.seed_hash)
        people = (is_owner, mine and mine.tag, owner and owner.name, self.rated.note)
        partners, not_yet = self.setup.rules.partners, why_not_start(seats, waiting, gone)
        company = sum(seat.player_id is not None for seat in seats)
        return {
            **context,
            **(sides_context(room, seats, gone) if partners else {}),
            "sides_seen": sides_fingerprint(seats),
            "may_team_up": is_owner and company == PER_SIDE and not partners,
            # Nothing else asks for a partners' start before all have confirmed.
            "teaming_up": partners and room.start_asked_at and not_yet,
            "setup": self.setup,
            "frame": hashlib.sha256(f"{rules}{people}".encode()).hexdigest()[:12],
            "is_owner": is_owner,
            "owner_seat": owner,
            "dealt_in": dealt_in,
            "free_seats": room.size - len(seats),
            "not_yet": not_yet,
            "must_confirm": mine and (not mine.ready or waiting.get(mine) in BUSY),
            "waited_for": [seat for seat in waiting if seat != mine],
            "absent": absent,
            "learners": [seat for seat in seats if seat != mine and seat.learning],
            "enough_without": len(seats) - len(waiting) >= PLAYERS[0],
            "left_out": gone,
            "away": [seat for seat in seats if seat != mine and (seat.away or seat in (*gone, *absent))],
            "has_company": company > 1,
            "changed": wording.state(self.setup.rules, self.setup.values(), room.changed),
            "rated": self.rated,
            "levels": LEVELS,
            "last_match": self.last_match,
            "tally": self.tally if self.last_match else (),
        }

    def after(self, player: Player | None) -> dict[str, Any]:
        seats, context = self.seats, self._seating(player)
        mine = context["my_seat"]
        keen = [seat for seat in seats if seat.ready and seat.player_id and seat != mine]
        if mine and not mine.ready:
            keen = [seat for seat in keen if {mine.player_id, seat.player_id} not in self.kept_apart]
        return {
            **context,
            # The lambdas are lazy: their queries run only if the template shows them.
            "tally": lambda: self.tally,
            "undecided": lambda: [seat for seat in self.undecided if seat != mine],
            "keen": keen,
            "fingerprint": lambda: self.setup.fingerprint,
            "partner": None
            if mine or not self.setup.rules.partners
            else latecomers_partner(self.room, seats),
            "may_reopen": mine is not None and may_reopen(self.room, seats, mine.player),
        }

    def _seating(self, player: Player | None) -> dict[str, Any]:
        mine = next((seat for seat in self.seats if player and seat.player_id == player.pk), None)
        return {
            "room": self.room,
            "seats": self.seats,
            "my_seat": mine,
            "no_entry": "" if mine else why_not_join(self.room, player, self.seats),
        }


def draw_panels(
    room: Room, seats: Sequence[Seat], player_ids: Collection[int | None], only_ready: bool
) -> dict[int | None, Panel]:
    """A panel for each of these players who is seated. `only_ready`: only who is ready has changed."""
    panels, drawn = Panels(room, seats), dict[int | None, Panel]()
    template, context_for = ("after", panels.after) if room.match else ("company", panels.waiting)
    shared = {"by_socket": True, "only_ready": only_ready, **WITHOUT_A_REQUEST}
    for player in (seat.player for seat in seats if seat.player and seat.player_id in player_ids):
        context = {**context_for(player), **shared, "user": player}
        html = render_to_string(f"rooms/{template}.html", context)
        drawn[player.pk] = Panel(" ".join(html.split()), context.get("frame", "result"))
    return drawn
