"""Four first-time visitors who gather in a room and play one match after another."""

import re
from collections.abc import Callable
from functools import partial

from games.bench.browser import Browser

SEATS = 4
MATCHES = 10
ROOM = {"preset": "durban", "size": str(SEATS), "timer": "60", "end_by": "rounds", "end_at": "1"}


class Sitting:
    def __init__(self, port: int) -> None:
        self.people = [Browser(port) for _ in range(SEATS)]
        self.moves = 0

    async def gather(self) -> None:
        """From the home page to the first deal. Each arrival is seen by everyone before the next."""
        host, *friends = self.people
        await host.open("/")
        await host.open("/new/")
        await host.open("/new/", {**ROOM, "nickname": "Host"})
        for number, friend in enumerate(friends, 1):
            await friend.open(host.path)
            await friend.open(f"{host.path}join/", {"nickname": f"Friend {number}", **_seen(friend)})
            await _all_see(self.people[: number + 1], f"Friend {number}")
        await host.tap("start", _seen(host))
        await self._dealt(after="")

    async def play(self, *, to_the_end: bool = True) -> None:
        """Make moves until the match is over, or else until its last one."""
        while not self.people[0].table.over:
            mover = next(person for person in self.people if person.table.my_turn)
            move, seen = mover.table.choose(), mover.table.version
            if mover.table.cards == 1 and move != "draw" and not to_the_end:
                return
            mover.send("move", seen=seen, move=move)
            await _each(self.people, partial(_is_past, seen))
            self.moves += 1

    async def finish(self) -> None:
        """Play on until everyone has the result, and can ask for a rematch."""
        await self.play()
        await _all_see(self.people, 'id="rematch"')

    async def rematch(self) -> None:
        """One by one, as people do: the last to ask has seen all the others do so."""
        played = self.people[0].table.match
        *early, last = self.people
        for asker, name in zip(early, ("Host", "Friend 1", "Friend 2"), strict=True):
            asker.send("rematch")
            await _all_see([last], f"{name} want")
        last.send("rematch")
        await self._dealt(after=played)

    def close(self) -> None:
        for person in self.people:
            person.close()

    async def _dealt(self, after: str) -> None:
        await _each(self.people, lambda person: person.table.match != after)


async def _each(people: list[Browser], wanted: Callable[[Browser], bool]) -> None:
    for person in people:
        await person.until(partial(wanted, person))


def _seen(person: Browser) -> dict[str, str]:
    """The field with which a form agrees to the settings on the page."""
    return dict(re.findall(r'name="(seen)" value="(\w+)"', person.page))


async def _all_see(people: list[Browser], words: str) -> None:
    await _each(people, lambda person: words in person.panel)


def _is_past(moves: int, person: Browser) -> bool:
    return person.table.version > moves
