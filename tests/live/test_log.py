import pytest
from django.db import IntegrityError

from games import engine, live
from games.live.play import log, writer
from games.live.play.change import Change
from tests.factories import make_finished_match, make_match
from tests.support.table import make_moves, position_of


def drawing(match):
    change = Change(position_of(match), 0)
    change.move(0, 0, "draw")
    return change


def test_a_finished_match_stores_round_scores_that_its_record_replays_to(ann):
    match = make_finished_match(ann, bots=2, end_at=3)
    state = engine.start(match.rules, 3, match.seed)
    for move in match.record()["moves"]:
        state, _ = engine.apply(state, engine.parse_move(move))
    sheet = match.score_sheet()
    assert [sum(row[seat].points for row in sheet) for seat in range(3)] == list(state.scores)
    assert [sum(score.went_out for score in row) for row in sheet] == [1, 1, 1]


def test_of_two_writers_of_the_same_entry_the_second_fails(ann, ben):
    match = make_match(ann, ben)
    first, second = drawing(match), drawing(match)
    log.append([first])
    with pytest.raises(IntegrityError):
        log.append([second])
    assert position_of(match).moves == 1


def test_one_tables_conflict_does_not_fail_the_others_committed_with_it(transactional_db, ann, ben):
    matches = [make_match(ann, ben) for _ in range(5)]
    changes = [drawing(match) for match in matches]
    make_moves(matches[3], "draw")
    errors = writer.write(changes)
    assert [type(error) for error in errors if error] == [IntegrityError]
    assert errors[3]
    assert [position_of(match).moves for match in matches] == [1] * 5


def test_the_record_tells_of_a_leaver_and_an_abort(ann, ben):
    match = make_match(ann, ben)
    make_moves(match, "draw")
    live.leave(match, 1)
    live.abort(match)
    events = [{"at": 1, "seat": 1, "kind": "leave"}, {"at": 1, "seat": None, "kind": "abort"}]
    assert match.record()["events"] == events
    assert [participant.place for participant in match.participants.all()] == [None, None]


def test_a_live_match_has_no_record(ann):
    with pytest.raises(ValueError, match="only once it has ended"):
        make_match(ann, bots=1).record()
