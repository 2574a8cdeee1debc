"""The server's CPU for a move, and for an end and rematch, with four real browsers at one table:
`uv run python -m benchmarks.browsers`. It needs Chromium."""

import time
from typing import Any

from benchmarks.scratch import scratch_site

MATCHES = 8
# Long enough for all that a step sets off.
SETTLE = 0.4
IDLE = 10


class Meter:
    """CPU time, less what the server spends anyway while the same pages stand idle."""

    def __init__(self, server: Any) -> None:
        self.server, self.idle_rate = server, 0.0
        self.lap()
        time.sleep(IDLE)
        self.idle_rate = self.lap() / IDLE

    def lap(self) -> float:
        at, cpu = time.monotonic(), self.server.cpu_seconds()
        before_at, before = getattr(self, "last", (at, cpu))
        self.last = at, cpu
        return cpu - before - self.idle_rate * (at - before_at)


def play(pages: list[Any], meter: Meter) -> tuple[int, float, float]:
    """One match and its rematch: its moves but the last, their CPU, and the CPU of the rest."""
    from tests.support.table import expect_version, take_turn

    by_seat = {page.get_attribute("#table", "data-me"): page for page in pages}
    moves, moving = 0, 0.0
    meter.lap()
    while (turn := pages[0].get_attribute("#status", "data-turn")) is not None:
        moving += meter.lap()
        expect_version(by_seat[turn], moves)
        take_turn(by_seat[turn])
        moves += 1
        expect_version(pages[0], moves)
    for page in pages:
        page.get_by_role("button", name="Rematch").click()
        page.wait_for_timeout(1000 * SETTLE)
    for page in pages:
        expect_version(page, 0)
    return moves - 1, moving, meter.lap()


def main() -> None:
    from accounts.guests import create_guest
    from games import rooms
    from games.bench.plan import Plan
    from games.bench.scratch_site import serving
    from games.models.source import FRIENDS
    from tests.support.browser import PHONE, Chromium, open_context
    from tests.support.table import expect_live

    guests = [create_guest(f"Seat {number}") for number in range(4)]
    room = rooms.deal_table(guests, rooms.Setup(timer=60), FRIENDS)
    chromium = Chromium()
    with serving(Plan()) as server:
        url = f"http://127.0.0.1:{server.port}"
        contexts = [
            open_context(chromium.start(), url, [], PHONE, guest, reduced_motion="reduce") for guest in guests
        ]
        pages = [context.new_page() for context in contexts]
        for page in pages:
            page.goto(room.get_absolute_url())
            expect_live(page)
        meter = Meter(server)
        _warm_up, *matches = [play(pages, meter) for _ in range(MATCHES + 1)]
        chromium.stop()
    moves, moving, ending = map(sum, zip(*matches, strict=True))
    move, end = 1000 * moving / moves, 1000 * ending / MATCHES
    print(f"A move: {move:.2f} ms. An end and rematch: {end:.0f} ms, or {end / move:.0f} moves.")


if __name__ == "__main__":
    with scratch_site():
        main()
