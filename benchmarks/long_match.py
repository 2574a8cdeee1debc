"""Times a move early and late in one long match: deciding it, storing it, and drawing it for four seats.

uv run python -m benchmarks.long_match
"""

import time
from collections import defaultdict
from dataclasses import replace
from statistics import median

from benchmarks.scratch import scratch_site

MATCHES = 20
AROUND = (20, 2000)
WINDOW = 15


def main() -> None:
    # Only now: these need the settings.

    from accounts.models import Player
    from games import rooms
    from games.engine import DURBAN
    from games.live.play import log
    from games.live.play.change import Change
    from games.live.tables import snapshot
    from games.live.tables.audience import Audience, Watcher
    from games.models.source import FRIENDS

    class Screen(Watcher):
        def show(self, frame: str) -> None:
            frame.encode()

        def hang_up(self, code: int, reason: str) -> None:
            raise AssertionError(reason)

    people = [Player.objects.create_user(f"Bench{seat}") for seat in range(4)]
    # Twelve cards each make the rounds long enough.
    setup = rooms.Setup(replace(DURBAN, hand_size=12, end_at=20), 4, None)
    seconds = defaultdict(list)
    for _ in range(MATCHES):
        room, opened, *_ = snapshot.load(rooms.opening.deal_table(people, setup, FRIENDS).pk, None)
        assert opened
        position, audience = opened.position, Audience()
        for player in people:
            audience.watchers.append(Screen())
            audience.watchers[-1].player_id = player.pk
        audience.show(room, position, ())
        while not position.over:
            start = time.perf_counter()
            change = Change(position, time.time())
            change.step("player", "easy")
            log.append([change])
            position = change.position
            audience.show(room, position, change.happenings)
            seconds[position.moves].append(time.perf_counter() - start)
    for around in AROUND:
        times = [one for move in range(around - WINDOW, around + WINDOW) for one in seconds[move]]
        print(f"around move {around}: {1000 * median(times):.3f} ms, the median of {len(times)}")


if __name__ == "__main__":
    with scratch_site():
        main()
