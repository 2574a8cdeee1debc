"""What is sent piece by piece adds up to the table as it would be drawn afresh."""

import re
from dataclasses import replace

import pytest

from games.engine import CLASSIC, DURBAN
from games.live.play.change import Change
from games.live.play.position import Terms, opening
from games.live.screens.screen import Screen
from games.live.tables.audience import Audience, Watcher
from games.live.tables.snapshot import Nameplate, Snapshot
from games.models import TimeControl

SEATS = 4
ROOM = Snapshot(
    1,
    "ABCDEF",
    1,
    False,
    {},
    nameplates=tuple(Nameplate(n, n + 1, f"P{n}", "sun", "", None) for n in range(SEATS)),
)


class Page(Watcher):
    def __init__(self, player_id):
        self.player_id, self.frame = player_id, ""

    def show(self, frame):
        self.frame = frame

    def hang_up(self, code, reason):
        raise AssertionError(reason)


def timeless(html):
    return re.sub(r' data-(left|waited)="[^"]*"', "", html)


@pytest.mark.parametrize("rules", [DURBAN, CLASSIC])
@pytest.mark.parametrize("steps_a_commit", [1, 3])
def test_every_seat_has_its_own_status_hand_and_controls_after_every_commit(rules, steps_a_commit):
    rules = replace(rules, end_by="rounds", end_at=3)
    terms = Terms(1, 1, "slug", rules, "1" * 64, TimeControl(15), ("",) * SEATS, frozenset(range(SEATS)))
    change = Change(opening(terms), 0.0)
    change.deal()
    audience = Audience()
    audience.watchers = [Page(player_id) for player_id in (1, 2, 3, 4, None)]
    while not change.position.over:
        audience.show(ROOM, change.position, change.happenings)
        afresh = Screen(ROOM, change.position)
        for page in audience.watchers:
            assert page.parts == afresh.private_parts(page.seat, "suit")
            assert timeless(afresh.status(page.seat)) in timeless(page.frame)
        change = Change(change.position, 0.0)
        for _ in range(steps_a_commit):
            if not change.position.over:
                change.step("player")
