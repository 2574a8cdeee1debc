"""A lesson's HTML. The table is drawn by the live table's own code, and only what changes is sent."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import strip_spaces_between_tags

from accounts.models import AVATARS, Player
from games import engine
from games.learn.frames import Frame, frames_of
from games.learn.lessons import BASICS
from games.learn.script import LEARNER, OPPONENTS, Lesson, Task
from games.learn.way_back import WayBack
from games.live.play.pace import BOT_DELAYS
from games.live.screens import fragments
from games.live.screens.screen import Screen, changed
from games.live.tables.snapshot import Nameplate, Snapshot
from games.web.visitor import visitor

# A screen finds a seat by its player's id, and a learner may have none.
_STAND_IN_ID = -1
_OPPONENTS = [
    Nameplate(seat, None, name, f"bot-{name}", "bot", None) for seat, name in enumerate(OPPONENTS, 1)
]
_DELAYS = BOT_DELAYS[Player.BotPace.RELAXED]


class LessonScreen:
    def __init__(self, request: HttpRequest, lesson: Lesson, way: WayBack) -> None:
        self.request, self.lesson, self.way = request, lesson, way
        self.player = visitor(request) or Player(avatar=AVATARS[0])

    def context(self, frame: Frame) -> dict[str, Any]:
        """For the page, and for each of its parts."""
        delay = _DELAYS.usual if len(frame.happened) == 1 else _DELAYS.after_power
        return {
            "lesson": self.lesson,
            "frame": frame,
            "way": self.way,
            "is_basics": self.lesson is BASICS,
            "is_last": frame.number == len(frames_of(self.lesson)),
            "reply_after_ms": max(round(1000 * delay * settings.PACE), 50),
        }

    def stage(self, frame: Frame) -> str:
        table = self._table(frame).stage_context(_STAND_IN_ID, self.player.sort_by)
        return self._render("stage", frame, table)

    def update(self, before: Frame, frame: Frame) -> str:
        """What takes a page from one frame to another."""
        old, new, sort_by = self._table(before), self._table(frame), self.player.sort_by
        if frame.step != before.step or frame.awaits is None or not frame.happened:
            table = f'<div id="stage" hx-swap-oob="morph">{self.stage(frame)}</div>'
        else:
            parts = zip(
                old.public_parts() + old.private_parts(LEARNER, sort_by),
                new.public_parts() + new.private_parts(LEARNER, sort_by),
                strict=True,
            )
            table = "".join(map(_out_of_band, [new.status(LEARNER), *(changed([a], [b]) for a, b in parts)]))
        lines = _out_of_band(new.as_read_by(LEARNER, new.commentary(frame.happened)))
        # Words that are sent again would be read out again.
        goal = self._render("goal", frame, {"swapped": True}) if _goal(frame) != _goal(before) else ""
        return table + lines + goal + self._render("reply", frame)

    def refusal(self, frame: Frame, words: str) -> str:
        return _out_of_band(fragments.refusal(words)) + self._render("reply", frame)

    def hint(self, frame: Frame, task: Task) -> str:
        return _out_of_band(fragments.hint(engine.parse_move(task.answer), "", frame.view.penalty))

    def _table(self, frame: Frame) -> Screen:
        own = Nameplate(LEARNER, _STAND_IN_ID, "You", self.player.avatar, "", None)
        nameplates = (own, *_OPPONENTS[: len(frame.view.counts) - 1])
        return Screen(Snapshot(0, "", 0, False, {}, nameplates=nameplates), frame.position)

    def _render(self, template: str, frame: Frame, extra: dict[str, Any] | None = None) -> str:
        context = {**(extra or {}), **self.context(frame)}
        return strip_spaces_between_tags(render_to_string(f"learn/{template}.html", context, self.request))


def _goal(frame: Frame) -> tuple[object, ...]:
    return frame.step, frame.words


def _out_of_band(element: str) -> str:
    """All that a socket sends replaces the element with its id. In a response, each must say so."""
    return element if "hx-swap-oob" in element else element.replace(" id=", ' hx-swap-oob="true" id=', 1)
