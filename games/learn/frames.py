"""A lesson as the tables that it shows, one after another, and judging a move at one of them."""

from functools import cache
from typing import NamedTuple

from games import engine
from games.engine import EngineError, Move, View
from games.learn.script import LEARNER, SEED, Lesson, Step, Task
from games.live.play.position import Actor, Happening, Kind, PlainEntry, Position, Terms, advance
from games.models import TimeControl
from games.text.prompts import call_reminder
from games.text.refusals import explain

FIRST = 1
_WHY_NOT = {
    "play": "That card fits too, but try the one in the goal.",
    "draw": "You may draw, but you have a card that fits, and the aim is to hold fewer.",
    "pass": "You may keep it, which ends your turn. But it fits, and the aim is to hold fewer cards.",
    "suit": "That is the right card. Try naming another suit.",
}


class Frame(NamedTuple):
    step: int  # from 1
    position: Position
    happened: tuple[Happening, ...]  # since the frame before
    words: str
    # What comes next: the learner's move, another player's, or None at the end of a step.
    awaits: Task | str | None

    @property
    def number(self) -> int:
        """Its place in the lesson, which the page shows as the table's version."""
        return self.position.moves

    @property
    def task(self) -> Task | None:
        return self.awaits if isinstance(self.awaits, Task) else None

    @property
    def is_outcome(self) -> bool:
        """Whether its words follow a right answer."""
        return not self.task and any(
            getattr(event, "seat", None) == LEARNER for event in self.position.state.history
        )

    @property
    def view(self) -> View:
        return self.position.view(LEARNER)


@cache
def frames_of(lesson: Lesson) -> dict[int, Frame]:
    """By number. Every move goes through the engine, so a lesson with an illegal one cannot be shown."""
    frames: dict[int, Frame] = {}
    for count, step in enumerate(lesson.steps, 1):
        position = _opening(step, f"{lesson.slug}-{count}", FIRST + len(frames))
        words = step.intro
        happened: tuple[Happening, ...] = ()
        for move in step.moves:
            shown = move.goal if isinstance(move, Task) else words
            frames[position.moves] = Frame(count, position, happened, shown, move)
            text, words = (move.answer, move.outcome) if isinstance(move, Task) else (move, words)
            entry = PlainEntry(Kind.MOVE, position.state.turn, Actor.PLAYER, text, 0.0)
            position, happened = advance(position, entry)
        position = position._replace(shown=position.shown._replace(turn=None))
        frames[position.moves] = Frame(count, position, happened, words, None)
    return frames


def why_wrong(frame: Frame, task: Task, text: str) -> str:
    """Why the move is not the task's answer, or "" if it is. A needless call is no fault."""
    try:
        move = engine.parse_move(text)
        engine.apply(frame.position.state, move)
    except EngineError as error:
        return explain(error)
    answer = engine.parse_move(task.answer)
    if (move.action, move.cards, move.suit) != (answer.action, answer.cards, answer.suit):
        reasons = {**_WHY_NOT, **task.why_not}
        return next(reasons[key] for key in _faults(move, answer) if key in reasons)
    if answer.call and not move.call:
        return f"Right card, but press Call first. {call_reminder(frame.view.rules)}"
    return ""


def _faults(move: Move, answer: Move) -> tuple[str, ...]:
    """The keys of `Task.why_not` that fit the move, the closest first."""
    return ("suit",) if move.cards and move.cards == answer.cards else (*move.cards, move.action)


def _opening(step: Step, slug: str, number: int) -> Position:
    state = step.deal()
    bots = ("", *["normal"] * (len(state.hands) - 1))
    terms = Terms(0, 0, slug, state.rules, SEED, TimeControl(None), bots, frozenset({LEARNER}))
    return Position(terms, state, state, moves=number)
