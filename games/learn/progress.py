"""Where someone is in each lesson: in rows for a player, and in a cookie for a visitor who is not one yet.

A session would also do for a visitor, but accounts.repeats gives a lost guest back only to a browser that
has none.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from accounts.models import Player
from games.learn.frames import FIRST, frames_of
from games.learn.lessons import BASICS, LESSONS
from games.learn.models import Progress
from games.learn.script import Lesson
from games.models import Participant
from games.web.visitor import visitor

COOKIE = f"{settings.BROWSER_COOKIE_NAME}_lessons"
_ITEM = re.compile(r"([a-z0-9-]{1,30})\.([0-9]{1,3})\.([01])")


class Place(NamedTuple):
    frame: int = FIRST
    finished: bool = False


def places_of(request: HttpRequest) -> dict[str, Place]:
    """By the lesson's slug, for every lesson."""
    player = visitor(request)
    kept = stored_for(player) if player else in_cookie(request)
    return {slug: _valid(lesson, kept.get(slug, Place())) for slug, lesson in LESSONS.items()}


def is_beginner(request: HttpRequest) -> bool:
    """Whether they have neither played a match nor finished the first lesson."""
    player = visitor(request)
    if player and Participant.objects.filter(player=player).exists():
        return False
    return not places_of(request)[BASICS.slug].finished


def keep(request: HttpRequest, response: HttpResponse, lesson: Lesson, place: Place) -> None:
    """A lesson that was once finished stays finished."""
    if player := visitor(request):
        changes = place._asdict() if place.finished else {"frame": place.frame}
        player.lessons.update_or_create(lesson=lesson.slug, defaults=changes, create_defaults=place._asdict())
        if COOKIE in request.COOKIES:
            response.delete_cookie(COOKIE)
        return
    places = in_cookie(request)
    places[lesson.slug] = Place(place.frame, place.finished or places.get(lesson.slug, place).finished)
    response.set_cookie(
        COOKIE,
        "|".join(f"{slug}.{frame}.{finished:d}" for slug, (frame, finished) in places.items()),
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def in_cookie(request: HttpRequest) -> dict[str, Place]:
    items = _ITEM.findall(request.COOKIES.get(COOKIE, ""))
    return {slug: Place(int(frame), finished == "1") for slug, frame, finished in items if slug in LESSONS}


def stored_for(player: Player) -> dict[str, Place]:
    return {row.lesson: Place(row.frame, row.finished) for row in Progress.objects.filter(player=player)}


def add_to(player: Player, places: Mapping[str, Place]) -> None:
    """Give the player these places, except in lessons where they are further on."""
    own = stored_for(player) if places else {}
    for slug, place in places.items():
        further = max(own.get(slug, place), place, key=lambda one: (one.finished, one.frame))
        player.lessons.update_or_create(lesson=slug, defaults=further._asdict())


def _valid(lesson: Lesson, place: Place) -> Place:
    """A lesson may have been shortened since."""
    return place if place.frame in frames_of(lesson) else place._replace(frame=FIRST)
