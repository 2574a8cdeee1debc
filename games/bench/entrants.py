"""Events on the scratch site, and the browsers of the people who wait for them."""

import asyncio
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.bench import scratch_site
from games.bench.browser import Browser
from games.engine import DURBAN
from games.league.events import entries, schedule
from games.league.locking import changing
from games.league.membership import members
from games.league.models import Club, Event

OPENING_AT_ONCE = 10


class Entered(NamedTuple):
    event: Event
    logins: list[dict[str, str]]  # the organiser's first


@transaction.atomic
def book_event(name: str, entrants: int) -> Entered:
    """A private club's night of one-round games, an hour from now."""
    players = [Player.objects.create_user(f"{name}x{number}") for number in range(entrants)]
    club = Club.objects.create(slug=name.lower(), name=name, options=replace(DURBAN, end_at=1).options())
    with changing(club):
        for organiser in players[:1]:
            members.admit(club, organiser, organiser=True)
        starts_at = timezone.now() + timedelta(hours=1)
        event = schedule.add(club, starts_at, name=name, options=club.options, timer=scratch_site.TIMER)
    for player in players:
        entries.enter(event, player, club.invitation)
    as_if_shown(event)
    return Entered(event, [scratch_site.log_in(player) for player in players])


def as_if_shown(event: Event) -> None:
    """As if its latest changes were a while ago, so that its pages are not still being told of them."""
    Event.objects.filter(pk=event.pk).update(unshown=False, shown_at=timezone.now())


async def wait_at_events(port: int, booked: Iterable[Entered]) -> list[Browser]:
    opening = asyncio.Semaphore(OPENING_AT_ONCE)

    async def wait_at(event: Event, cookies: dict[str, str]) -> Browser:
        person = Browser(port, cookies, returning=True)
        async with opening:
            await person.open(event.get_absolute_url())
            await person.keep_shell()
        return person

    return await asyncio.gather(*(wait_at(one.event, login) for one in booked for login in one.logins))


async def take_seats(people: Sequence[Browser], began: float) -> list[float]:
    """The seconds until each has their hand, in order."""

    async def take_seat(person: Browser) -> float:
        await person.take_seat()
        return round(time.perf_counter() - began, 2)

    return sorted(await asyncio.gather(*map(take_seat, people)))
