"""What the lessons teach is legal, and what the coach would say."""

import pytest

from games import coach
from games.engine import parse_move
from games.learn.frames import frames_of, why_wrong
from games.learn.lessons import BASICS, LESSON_FOR_SLIP, LESSONS
from games.learn.script import LEARNER, OPPONENTS
from games.text.review import SLIPS

# What fits in three lines on a small phone.
LONGEST_WORDS = 100
TASKS = [
    pytest.param(lesson, frame, id=f"{slug}-{frame.number}")
    for slug, lesson in LESSONS.items()
    for frame in frames_of(lesson).values()
    if frame.task
]


def task_for(answer, lesson=BASICS):
    return next(frame for frame in frames_of(lesson).values() if frame.task and frame.task.answer == answer)


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_the_learner_makes_their_own_moves_and_always_has_something_to_read(lesson):
    for frame in frames_of(lesson).values():
        assert frame.view.my_turn == bool(frame.task), frame.number
        assert 0 < len(frame.words) <= LONGEST_WORDS, frame.number


@pytest.mark.parametrize(("lesson", "frame"), TASKS)
def test_the_answer_is_legal_and_the_coach_agrees(lesson, frame):
    answer, view = parse_move(frame.task.answer), frame.view
    assert answer.call == (bool(answer.cards) and view.must_call())
    verdict = coach.judge(view, answer)
    assert verdict is None or verdict["label"] not in coach.SLIP_LABELS
    # The first lesson asks for a card to show what it does, where an expert might hold it back.
    if lesson is not BASICS:
        assert coach.hint(view, ["You", *OPPONENTS])[0] == answer


@pytest.mark.parametrize(("lesson", "frame"), TASKS)
def test_only_the_answer_passes_and_any_other_card_has_a_reason_of_its_own(lesson, frame):
    task, view = frame.task, frame.view
    assert view.seat == LEARNER
    passing = set()
    for option in coach.options(view):
        reason = why_wrong(frame, task, option["move"])
        if not reason:
            passing.add(option["move"])
        elif (cards := parse_move(option["move"]).cards) and cards != parse_move(task.answer).cards:
            assert reason in task.why_not.values()
    assert passing == {task.answer}


def test_every_kind_of_slip_has_a_lesson():
    assert LESSON_FOR_SLIP.keys() == SLIPS.keys()


@pytest.mark.parametrize(
    ("answer", "move", "words"),
    [
        ("play KC", "play 5S", "The 5 of spades doesn't match. Play hearts or a King."),
        ("play KC", "draw", "you have a card that fits"),
        ("play 9D", "pass", "You may keep it"),
        ("play 8C suit S", "play 8C suit H", "you hold four spades"),
        ("play 9D call", "play 9D", "press Call first"),
        ("play KD", "play 3D", "costs 10 points"),
        ("play KD", "fold", "fold"),
    ],
)
def test_a_wrong_move_is_explained(answer, move, words):
    frame = task_for(answer)
    assert words in why_wrong(frame, frame.task, move)


def test_a_needless_call_is_no_fault():
    frame = task_for("play KC")
    assert not why_wrong(frame, frame.task, "play KC call")
