"""At most one notification a turn, and one reminder."""

import time
from datetime import datetime, timedelta
from unittest.mock import patch

import pytest
from django.utils import timezone

from games import engine, live
from games.live import api
from games.models import Seat
from games.models.outage import Outage
from games.models.time_control import DAY
from games.notify import jobs, turns
from games.notify.models import Receipt, Subscription
from tests.factories import make_guest, make_match, make_room
from tests.support.jobs import run_jobs
from tests.support.table import make_moves, play_until, position_of, seed_where

HOUR = 3600
TURN, REMINDER = "Your turn against Ben", "Time is running out against Ben"


@pytest.fixture
def phone(ann, browser_of, subscribe):
    return subscribe(browser_of(ann))


@pytest.fixture
def match(ann, ben, phone):
    """Ann is on turn, and would draw a card that she may keep."""

    def draws_a_card_that_fits(state):
        return state.turn == 0 and engine.apply(state, engine.parse_move("draw"))[0].turn == 0

    return make_match(ann, ben, timer=DAY, seed=seed_where(draws_a_card_that_fits))


def wait(hours):
    """Does what the server would have done by then."""
    with patch("django.utils.timezone.now", return_value=timezone.now() + timedelta(hours=hours)):
        turns.queue_reminders()
        run_jobs()


def test_the_player_on_turn_is_told_where_and_by_when_and_nothing_else(
    match, phone, ben, browser_of, subscribe
):
    bens = subscribe(browser_of(ben))
    run_jobs()
    [push] = phone.pushes
    assert datetime.fromisoformat(push.message.pop("time")).timestamp() == pytest.approx(
        position_of(match).due, abs=1
    )
    assert push.message == {"title": TURN, "body": "Move by {time}.", "path": match.room.get_absolute_url()}
    assert bens.pushes == []


def test_a_partner_is_not_named_as_an_opponent(ann, ben, phone):
    # A slow room deals as it fills, and draws the seats.
    match = make_room(ann, ben, make_guest("Cat"), make_guest("Dan"), partners=True, timer=DAY).match
    seat = match.participants.get(player=ann).seat
    names = [one.tagged_name for one in match.participants.all()]
    if seat:
        play_until(match, lambda position: position.awaits == seat)
    run_jobs()
    [push] = phone.pushes
    opponents, partner = " and ".join(names[1 - seat % 2 :: 2]), names[seat - 2]
    assert push.message["title"] == f"Your turn against {opponents}, with {partner} as your partner"


def test_the_time_that_an_outage_gives_back_is_in_the_deadline(match, phone):
    now = timezone.now()
    Outage.objects.create(began=now, ended=now + timedelta(hours=30))
    wait(30)
    [push] = phone.pushes
    left = datetime.fromisoformat(push.message["time"]) - now
    assert (push.message["title"], round(left.total_seconds() / HOUR)) == (TURN, 54)


def test_a_turn_has_one_notification_and_one_reminder_whatever_is_repeated(match, phone):
    run_jobs()
    make_moves(match, "draw")
    turns.look_at.enqueue(match.pk)
    wait(19.9)
    assert phone.titles == [TURN]
    for hours in (20.1, 21):
        wait(hours)
        turns.look_at.enqueue(match.pk)
    wait(22)
    assert phone.titles == [TURN, REMINDER]


def test_time_given_back_is_the_same_turn_with_a_later_reminder(match, phone):
    run_jobs()
    now = time.time()
    with patch("time.time", return_value=now + 3 * HOUR):
        api._submit(match, lambda change: change.keep_time(0, [(now, now + 3 * HOUR)]))
    wait(21)
    assert phone.titles == [TURN]
    wait(23.1)
    assert phone.titles == [TURN, REMINDER]


def test_the_next_turn_is_told_too_and_the_last_ones_reminder_is_not(match, phone):
    run_jobs()
    play_until(match, lambda position: position.awaits == 1)
    wait(21)
    assert phone.titles == [TURN]
    play_until(match, lambda position: position.awaits == 0)
    run_jobs()
    assert phone.titles == [TURN, TURN]


@pytest.mark.parametrize("end", [lambda match: make_moves(match, "draw", "pass"), live.abort])
def test_a_push_that_waited_past_its_turn_is_not_sent(match, phone, end):
    jobs.by_push.enqueue(Subscription.objects.get().pk, "turn", turns.awaited_turn(match.pk).about)
    end(match)
    run_jobs()
    assert phone.pushes == []


def test_nobody_is_told_while_looking_at_the_table_but_only_once_they_leave(match, phone, ann):
    seat = Seat.objects.filter(player=ann)
    seat.update(looked_at=timezone.now())
    run_jobs()
    run_jobs(later=True)
    assert phone.pushes == []
    seat.update(looked_at=None)
    run_jobs(later=True)
    assert phone.titles == [TURN]


def test_looking_at_another_table_holds_nothing_back(match, phone, ann, ben):
    Seat.objects.filter(room=make_match(ann, ben, timer=15).room).update(looked_at=timezone.now())
    run_jobs()
    assert phone.titles == [TURN]


def test_the_reminder_can_be_had_alone(match, phone, ann, browser_of, subscribe):
    subscribe(browser_of(ann), phone, kinds=["reminder"])
    run_jobs()
    wait(21)
    assert phone.titles == [REMINDER]


def test_a_big_table_has_a_short_title_in_which_a_guest_is_marked(ann, phone):
    match = make_match(
        ann, make_guest("Ben"), bots=3, size=6, timer=DAY, seed=seed_where(lambda state: state.turn == 0, 5)
    )
    run_jobs()
    assert phone.titles == [
        f"Your turn against Ben (guest), {match.participants.get(seat=2).name} (bot) and 2 others"
    ]


def test_receipts_are_forgotten(match):
    run_jobs()
    jobs.forget_old_receipts()
    assert Receipt.objects.update(at=timezone.now() - jobs.RECEIPTS_KEPT) == 1
    jobs.forget_old_receipts()
    assert not Receipt.objects.exists()
