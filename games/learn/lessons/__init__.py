"""The lessons, in the order that they are taken. tests/learn/test_lessons.py checks them with the coach."""

from games.learn.lessons.basics import BASICS
from games.learn.lessons.playing_well import PLAYING_WELL

LESSONS = {lesson.slug: lesson for lesson in (BASICS, *PLAYING_WELL)}
LESSON_FOR_SLIP = {kind: lesson for lesson in LESSONS.values() for kind in lesson.slips}

__all__ = ["BASICS", "LESSONS", "LESSON_FOR_SLIP"]
