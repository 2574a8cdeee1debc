import re

import pytest

from games import engine, live
from games.engine.cards import RANK
from games.models import Block, Entry
from games.text.cards import card_name
from tests.factories import make_match
from tests.support.processes import wait_until
from tests.support.sockets import TableSocket
from tests.support.table import position_of


def stored_moves(match):
    return list(match.entries.filter(kind="move").values_list("payload", flat=True))


def test_a_move_is_stored_by_the_time_anyone_sees_it(join, match, ann):
    mine, watching = join(match, ann), join(match)
    mine.move("  DRAW ")
    watching.until_version(1)
    assert stored_moves(match) == ["draw"]


@pytest.mark.parametrize(
    ("details", "why"),
    [
        ({"seen": 7}, "moved on"),
        ({"seen": -1}, "moved on"),
        ({"seen": "0"}, "whole number"),
        ({"seen": False}, "whole number"),
        ({"match": "another"}, "another match"),
        ({"move": "pass"}, "only pass by keeping"),
        ({"move": "play 11H"}, "is not a card"),
        ({"move": "play \ud800"}, "is not a card"),
        ({"move": ["draw"]}, "as text"),
        ({"move": "<b>"}, "&lt;b&gt;"),
    ],
)
def test_a_bad_move_changes_nothing_and_only_its_sender_is_told_why(join, match, ann, ben, details, why):
    mine, other = join(match, ann), join(match, ben)
    mine.send("move", **{"seen": 0, "move": "draw", **details})
    assert why in mine.refusal()
    assert stored_moves(match) == []
    assert other.drain() == []


def test_a_move_sent_from_two_tabs_at_once_is_made_once(join, match, ann):
    tabs = [join(match, ann), join(match, ann)]
    for tab in tabs:
        tab.move("draw")
    refusals = [frame for tab in tabs for frame in tab.drain() if "refusal" in frame]
    assert len(refusals) == 1
    assert stored_moves(match) == ["draw"]


def test_a_move_that_loses_a_race_with_another_process_is_refused(join, match, ann):
    mine = join(match, ann)
    live.leave(match, 0)
    mine.move("draw")
    assert "watching" in mine.refusal()
    assert not match.entries.filter(kind="move", actor="player").exists()


def test_bots_finish_a_table_that_everyone_has_left_and_it_is_counted(server, ann):
    match = make_match(ann, bots=2, end_at=3)
    socket = TableSocket(server, match.room)
    live.leave(match, 0)
    socket.until('data-phase="over"')
    socket.close()
    wait_until(lambda: match.participants.get(seat=0).place)
    assert match.participants.get(seat=0).place == 3
    assert match.round_scores.count() == 9


def test_a_timed_table_plays_to_its_end_with_no_socket_open(server, ann):
    match = make_match(ann, bots=1, timer=1)
    Entry.objects.create(match=match, number=1, kind="stand-in", seat=0, actor="clock", at=0, due=0)
    wait_until(lambda: position_of(match).state.over)


def test_no_frame_shows_a_hidden_card_or_the_seed_and_a_move_is_under_2_kb(join, ann, ben):
    match = make_match(ann, ben, seed="2" * 64, end_at=3)
    sockets = {0: join(match, ann), 1: join(match, ben), None: join(match)}
    state, public = engine.start(match.rules, 2, match.seed), set()
    made = 0
    while not state.over:
        mover = sockets[state.turn]
        before, move = state, engine.parse_move(mover.table.choose())
        mover.move()
        state, happened = engine.apply(state, move)
        made += 1
        if state.round != before.round:
            public = set(before.discards)
        public |= {*before.discards, *state.discards, *move.cards}
        shown = {card for event in happened for hand in getattr(event, "hands", ()) for card in hand}
        for seat, socket in sockets.items():
            read = len(socket.frames)
            socket.until_version(made)
            text = "".join(socket.frames[read:])
            may_know = (
                public | (shown if state.over else set()) | set(() if seat is None else state.hands[seat])
            )
            assert set(re.findall(r"\b(?:10|[2-9JQKA])[CDHS]\b|\bJK\b", text)) <= may_know
            assert {card for card in RANK if card_name(card) in text} <= may_know
    for socket in sockets.values():
        assert match.seed not in "".join(socket.frames)
        assert len("".join(socket.frames).encode()) / made < 2048


def test_a_reaction_reaches_everyone_and_is_limited_in_rate(join, match, ann, ben):
    mine, other = join(match, ann), join(match, ben)
    for _ in range(4):
        mine.send("react", reaction="eish")
    assert "few seconds" in mine.refusal()
    assert other.drain() == ['<p id="reaction" data-seat="0">Eish!</p>'] * 3
    mine.send("react", reaction="anything else")
    assert "must be one of" in mine.refusal()


def test_a_hint_is_for_tables_with_no_other_people(join, match, ann):
    shared, alone = join(match, ann), join(make_match(ann, bots=1), ann)
    shared.send("hint")
    assert "no other people" in shared.refusal()
    alone.send("hint")
    alone.move(re.search('data-move="(.*?)"', alone.until('id="hint"'))[1])
    alone.until_version(1)


def test_an_absent_players_seat_can_be_handed_to_a_bot_but_not_a_present_ones(join, match, ben):
    mine = join(match, ben)
    mine.send("stand-in")
    assert "Ann is still here" in mine.refusal()
    match.room.seats.update(seen_at="2020-01-01T00:00Z")
    mine.send("stand-in")
    mine.until_version(1)
    assert position_of(match).stand_ins == {0}


def test_no_reaction_passes_between_two_when_one_blocks_the_other(join, match, ann, ben):
    sockets = [join(match, ann), join(match, ben), join(match)]
    Block.objects.create(player=ann, blocked=ben)
    for socket in sockets[:2]:
        socket.send("react", reaction="eish")
        socket.until('id="reaction"')
    assert [len(socket.drain()) for socket in sockets] == [0, 0, 2]
