from django import template
from django.http import HttpRequest

from games.engine import DURBAN, Rules
from games.learn import progress
from games.learn.lessons import LESSON_FOR_SLIP, LESSONS
from games.learn.script import Lesson
from games.learn.views import first_lesson_url
from games.learn.way_back import WayBack

register = template.Library()
register.filter(progress.is_beginner)


@register.simple_tag
def first_lesson(back: str = "") -> str:
    return first_lesson_url(WayBack(back))


@register.filter
def lesson_for(kind: str | None) -> Lesson | None:
    return LESSON_FOR_SLIP.get(kind or "")


@register.filter
def lessons_done(request: HttpRequest) -> str:
    done = sum(place.finished for place in progress.places_of(request).values())
    return f"{done} of {len(LESSONS)} done" if done else ""


@register.filter
def play_as_taught(rules: Rules) -> bool:
    """Whether the cards do what they do in the lessons, however long the match is."""
    return not rules.changes(DURBAN)
