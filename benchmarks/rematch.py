"""What an end and a rematch cost with four real browsers: `uv run python -m benchmarks.rematch [--phones]`.

It reads the worker's CPU clock, which only Linux shows to another process.
"""

import argparse
import json
import shutil
import time
from statistics import median

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.scratch import scratch_site
from games.bench.plan import Plan
from games.bench.reader import Reader

DESKTOP, PHONE = (1440, 900), (360, 640)
SETTLE_MS = 300  # for what the pages fetch afterwards
# Moves go straight to the page's socket, since how a card is picked costs the server nothing.
KEEP_SOCKET = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (message) { window.lastSocket = this; send.call(this, message); };
"""


class Person:
    def __init__(self, browser: Browser, url: str, cookies: dict[str, str], size: tuple[int, int]) -> None:
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce")
        context.add_cookies([{"name": name, "value": value, "url": url} for name, value in cookies.items()])
        context.add_init_script(KEEP_SOCKET)
        self.table = Reader()
        self.page: Page = context.new_page()
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._read))

    def _read(self, frame: str | bytes) -> None:
        self.table.read(frame.encode() if isinstance(frame, str) else frame)

    def move(self) -> None:
        table = self.table
        message = {"action": "move", "match": table.match, "seen": table.version, "move": table.choose()}
        self.page.evaluate("message => lastSocket.send(message)", json.dumps(message))


def cpu_ms(pid: int) -> float:
    """As clock_getcpuclockid, which Python lacks. psutil counts in ticks of 10 ms, too coarse for a move."""
    return 1000 * time.clock_gettime(~pid << 3 | 2)


def play_and_rematch(people: list[Person], pid: int) -> tuple[list[float], float]:
    """The CPU of each move but the last, and of all from that move until the next match is shown."""
    first, moves = people[0], []
    while not first.table.over:
        seen, before = first.table.version, cpu_ms(pid)
        next(person for person in people if person.table.my_turn).move()
        while any(person.table.version == seen for person in people):
            first.page.wait_for_timeout(1)
        moves.append(cpu_ms(pid) - before)
    for person in people:
        person.page.locator("#rematch button").dispatch_event("click")
        person.page.wait_for_selector("#rematch button:enabled", state="detached")
    for person in people:
        person.page.wait_for_selector("#result", state="detached")
    first.page.wait_for_timeout(SETTLE_MS)
    return moves[:-1], cpu_ms(pid) - before


def measure(matches: int, size: tuple[int, int]) -> dict[str, float]:
    from games.bench import scratch_site as site

    plan = Plan(tables=1, rounds=1)
    (booking,) = site.book_tables(plan)
    with site.serving(plan) as server, sync_playwright() as playwright:
        worker = next(child for child in psutil.Process().children() if "serve" in child.cmdline())
        chromium = shutil.which("chromium") or shutil.which("chromium-headless-shell")
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        url = f"http://127.0.0.1:{server.port}"
        people = [Person(browser, url, cookies, size) for cookies in booking.cookies]
        for person in people:
            person.page.goto(url + booking.page)
            person.page.wait_for_function("() => window.lastSocket")
            while person.table.version < 0:
                person.page.wait_for_timeout(10)
        # The first match fills the caches.
        _, *played = [play_and_rematch(people, worker.pid) for _ in range(matches + 1)]
    move, end = median(cost for moves, _ in played for cost in moves), median(end for _, end in played)
    return {"move_ms": round(move, 2), "end_and_rematch_ms": round(end, 1), "in_moves": round(end / move)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=5, help="measured (default 5)")
    parser.add_argument("--phones", action="store_true", help="which have no side panel")
    options = parser.parse_args()
    with scratch_site():
        print(json.dumps(measure(options.matches, PHONE if options.phones else DESKTOP)))
