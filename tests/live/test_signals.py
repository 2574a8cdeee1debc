import pytest
from django.db import connection

from games import live
from games.live.tables.recovery import _overdue_rooms
from games.models import Match
from games.signals import match_counted, match_ended, match_voided
from games.standings import count_match, void_match
from tests.factories import make_match
from tests.support.table import make_moves, position_of


@pytest.fixture
def heard():
    heard = []
    signals = {match_ended: "ended", match_counted: "counted", match_voided: "voided"}

    def hear(signal, **_):
        heard.append((signals[signal], connection.in_atomic_block))

    for signal in signals:
        signal.connect(hear)
    yield heard
    for signal in signals:
        signal.disconnect(hear)


def test_a_match_is_signalled_once_at_each_stage_inside_the_transaction(transactional_db, heard, ann):
    match = make_match(ann, bots=1)
    live.play_out(match)
    count_match(match.pk)
    assert [void_match(match), void_match(match)] == [True, False]
    assert sorted(heard) == [("counted", True), ("ended", True), ("voided", True)]


def test_moves_made_at_a_time_cap_count_as_nobodys(ann, ben):
    match = make_match(ann, ben)
    make_moves(match, "draw")
    live.finish(match)
    assert set(match.entries.filter(kind="move").values_list("actor", flat=True)[1:]) == {"cap"}
    assert [(seat.absent, seat.blocks) for seat in match.participants.all()] == [(False, 0)] * 2
    assert match in Match.objects.counting()


def test_the_sweep_looks_at_an_untimed_match_only_once_it_is_due(ann, ben):
    match = make_match(ann, ben)
    make_moves(match, "draw")
    match.refresh_from_db()
    assert match.due == position_of(match).due
    match.entries.update(due=1)
    assert _overdue_rooms() == []
    Match.objects.update(due=1)
    assert _overdue_rooms() == [match.room_id]
    live.abort(match)
    assert match.due is None
