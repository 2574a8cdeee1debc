"""Timers, stand-ins, pauses and leavers, on a clock that the test turns."""

from collections import Counter

import pytest

from games.engine.deal import cards_in_play
from games.live.play.change import Change
from games.live.play.pace import DEAL_SHOWN
from games.live.play.position import opening
from games.models.time_control import IDLE_LIMIT
from games.refusals import Refused
from tests.support.clockwork import Table
from tests.support.table import seed_where


def first_draw_fits(state):
    return state.stock[0] == "JK"


def test_nothing_happens_before_the_deadline():
    assert Table().do(Change.keep_time, 0, after=14.9) == []


def test_a_timeout_plays_the_whole_turn_in_one_commit():
    nothing_fits = seed_where(
        lambda state: (
            first_draw_fits(state)
            and all(
                card[-1] != state.suit and card[:-1] not in ("8", "J", state.top[:-1])
                for card in state.hands[0]
            )
        )
    )
    table = Table(seed=nothing_fits)
    assert table.wait() == ["timeout", "move", "move"]
    assert [entry.payload for entry in table.entries[-2:]] == ["draw", "play JK"]


def test_a_timeout_while_holding_a_drawn_card_makes_one_move():
    table = Table(seed=seed_where(first_draw_fits))
    table.move("draw")
    assert table.wait() == ["timeout", "move"]
    assert table.position.state.turn == 1


def test_a_timeout_makes_the_call_that_is_due():
    table = Table()
    table.play_until(lambda at: (view := at.view(at.state.turn)).must_call() and view.playable)
    table.wait()
    assert table.entries[-1].payload.endswith("call")


def test_of_a_move_and_a_timeout_at_the_same_instant_only_the_first_takes_effect():
    late, punctual = Table(), Table()
    late.wait()
    with pytest.raises(Refused, match="moved on"):
        late.do(Change.move, 0, 0, "draw")
    punctual.move("draw", after=15)
    assert punctual.do(Change.keep_time, 0) == []


@pytest.mark.parametrize(("drawn_after", "deadline"), [(5, 115), (14, 117)])
def test_a_draw_does_not_reset_the_timer_but_leaves_three_seconds(drawn_after, deadline):
    table = Table(seed=seed_where(first_draw_fits))
    table.move("draw", after=DEAL_SHOWN + drawn_after)
    assert table.position.due == DEAL_SHOWN + deadline


def test_after_two_timeouts_in_a_row_a_bot_holds_the_seat_until_its_player_returns():
    table = Table(bots=("", "normal"))
    while 0 not in table.position.stand_ins:
        table.wait()
    assert [entry.kind for entry in table.entries].count("timeout") == 2
    table.play_until(lambda at: at.state.turn == 0)
    assert table.position.due < table.now + 2
    with pytest.raises(Refused, match="A bot is playing for you"):
        table.move("draw")
    table.do(Change.come_back, 0)
    assert table.position.due == table.now + 15
    assert "stand-in" not in table.wait()


def test_a_move_between_two_timeouts_keeps_the_seat():
    table = Table(bots=("", "normal"))
    table.wait()
    table.play_until(lambda at: at.state.turn == 0)
    table.do(Change.step, "player")
    table.play_until(lambda at: at.state.turn == 0)
    assert "stand-in" not in table.wait()


def test_a_turn_that_an_outage_cut_into_starts_again_and_nobody_loses_their_seat_at_once():
    table = Table(timer=7)
    assert table.do(Change.keep_time, 103, after=4) == ["grace"]
    assert table.position.due == table.now + 7
    for _ in range(4):
        assert table.wait(last_outage_at=103)[0] == "timeout"
    assert not table.position.stand_ins


def test_a_deadline_that_no_server_was_watching_is_not_held_against_the_player():
    assert Table().wait(late=5) == ["grace"]


def test_the_pause_lasts_eight_seconds_and_the_timer_starts_after_it():
    table = Table(end_at=2)
    table.play_until(lambda at: at.paused)
    assert table.position.view(0).round == 1
    with pytest.raises(Refused, match="next round"):
        table.move("draw")
    ended = table.now
    assert table.wait() == ["deal"]
    assert (table.now, table.position.due) == (ended + 8, ended + 8 + DEAL_SHOWN + 15)


def test_the_pause_ends_when_every_person_has_tapped_continue():
    table = Table(bots=("", "", "normal"), end_at=2)
    table.play_until(lambda at: at.paused)
    assert table.do(Change.carry_on, 0) == ["continue"]
    assert table.do(Change.carry_on, 0) == []
    assert table.do(Change.carry_on, 1) == ["continue", "deal"]


def test_the_pause_does_not_wait_for_someone_who_leaves_in_it():
    table = Table(end_at=2)
    table.play_until(lambda at: at.paused)
    table.do(Change.carry_on, 0)
    assert table.do(Change.leave, 1, "player") == ["leave", "deal"]


@pytest.mark.parametrize(
    "moment",
    [
        lambda state: len(state.hands[0]) >= 15,
        lambda state: state.direction == -1,
        lambda state: state.top == "JK" and state.penalty and state.turn == 1,
    ],
    ids=["holding 15 cards", "after a reverse", "just after playing a Joker"],
)
def test_leaving_moves_no_card_turn_or_penalty(moment):
    table = Table(bots=("", "", ""), end_at=20, hand_size=12)
    table.play_until(lambda at: moment(at.state))
    before = table.position.state
    table.do(Change.leave, 0, "player")
    assert table.position.state is before
    for _ in range(10):
        table.wait()
    state = table.position.state
    everywhere = Counter(sum(state.hands, state.stock + state.discards))
    assert everywhere == Counter(cards_in_play(state.rules, 3))
    with pytest.raises(Refused, match="You left"):
        table.do(Change.come_back, 0)


def test_once_every_person_has_left_bots_finish_without_waiting():
    table = Table(timer=None, end_at=5)
    for seat in (0, 1):
        table.do(Change.leave, seat, "player")
    while not table.position.over:
        table.wait()
    assert table.now == 100


def test_an_untimed_match_is_stopped_after_seven_idle_days():
    table = Table(timer=None)
    assert table.wait() == ["abort"]
    assert table.now - DEAL_SHOWN == 100 + IDLE_LIMIT == 100 + 7 * 24 * 3600


def test_bots_pause_long_enough_to_be_followed():
    table = Table(bots=("normal", "normal", ""))
    table.wait()
    assert 0.7 <= table.position.bot_at - table.now <= 1.4


def test_replaying_the_log_gives_the_same_position():
    table = Table(bots=("", "easy", ""), end_at=2)
    while not table.position.over:
        table.wait()
    replay = Change(opening(table.terms), 0)
    for entry in table.entries:
        replay.add(entry)
    assert replay.position == table.position
