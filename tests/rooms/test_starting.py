import pytest

from games import live, rooms
from games.models import Match
from games.refusals import NotAllowed, Refused
from games.rooms.tally import tally
from tests.factories import make_finished_match, make_guest, make_match, make_player, make_room
from tests.support.rooms import ago, fresh, names, unseen


def test_a_match_needs_two_but_not_a_full_table(ann):
    room = make_room(ann, size=6)
    with pytest.raises(Refused, match="add a bot"):
        rooms.start(room, ann)
    rooms.add_bot(room, ann)
    assert rooms.start(room, ann).participants.count() == 2


def test_only_the_owner_starts_and_only_once(ann, ben):
    room = make_room(ann, ben)
    with pytest.raises(NotAllowed):
        rooms.start(room, ben)
    rooms.start(room, ann)
    with pytest.raises(Refused, match="already started"):
        rooms.start(room, ann)


def test_someone_who_went_away_without_confirming_is_left_out(ann, ben):
    cat = make_player("Cat")
    room = make_room(ann, ben, cat)
    rooms.change_settings(room, ann, rooms.Setup(timer=7))
    unseen(room, ben, cat, minutes=3)
    with pytest.raises(Refused, match="add a bot"):
        rooms.start(room, ann)
    rooms.confirm(room, cat)
    assert {sitter.name for sitter in rooms.start(room, ann).participants.all()} == {"Ann", "Cat"}
    assert (names(room), room.removed.count()) == (["Ann", "Cat"], 0)


def test_seat_order_is_drawn_afresh_for_each_match(ann):
    room = rooms.play_now(ann, size=2)
    seats = set()
    # A fair draw fails this once in 2**39 runs.
    while len(seats) < 2 and room.matches.count() <= 40:
        seats.add(room.match.participants.get(player=ann).seat)
        rooms.abort_match(room)
        rooms.rematch(room, ann)
    assert seats == {0, 1}


def test_a_seed_and_a_seat_order_can_be_given(ann, ben):
    room = make_room(ann, ben)
    match = rooms.start(room, ann, seed="ab" * 32)
    assert (match.seed, [sitter.name for sitter in match.participants.all()]) == ("ab" * 32, ["Ann", "Ben"])


@pytest.mark.parametrize(("public", "rated"), [(True, {"Ann", "Ben"}), (False, set())])
def test_who_is_rated_is_fixed_at_the_deal(ann, ben, public, rated):
    match = make_match(ann, ben, make_guest(), bots=1, public=public)
    assert {sitter.name for sitter in match.participants.filter(rated=True)} == rated


def test_against_bots_alone_a_rematch_starts_at_once(ann):
    first = make_finished_match(ann, bots=2)
    rooms.rematch(first.room, ann)
    second = fresh(first.room).match
    assert second.seed != first.seed
    assert {sitter.name for sitter in second.participants.all()} == set(names(first.room))


def test_a_rematch_waits_for_every_person(ann, ben):
    room = make_finished_match(ann, ben).room
    rooms.rematch(room, ann)
    rooms.rematch(room, ann)
    assert fresh(room).phase == "over"
    rooms.rematch(room, ben)
    assert fresh(room).phase == "playing"
    with pytest.raises(Refused, match="already being played"):
        rooms.rematch(room, ben)


def test_if_the_other_goes_home_whoever_wanted_a_rematch_gets_the_waiting_room(ann, ben):
    room = make_finished_match(ann, ben).room
    rooms.rematch(room, ben)
    rooms.leave(room, ann)
    assert (fresh(room).phase, fresh(room).owner) == ("waiting", ben)


def test_someone_going_home_leaves_the_result_up_for_the_rest(ann, ben):
    room = make_finished_match(ann, ben).room
    rooms.leave(room, ann)
    assert fresh(room).phase == "over"


def test_a_latecomer_can_join_for_the_rematch(ann, ben):
    room = make_finished_match(ann, bots=1).room
    rooms.join(room, ben)
    assert fresh(room).phase == "over"
    rooms.rematch(room, ann)
    assert fresh(room).match.participants.count() == 3


def test_the_table_cannot_be_changed_while_someone_reads_the_result(ann, ben):
    room = make_finished_match(ann, ben).room
    with pytest.raises(Refused, match="not finished"):
        rooms.reopen(room, ann)
    rooms.rematch(room, ben)
    rooms.reopen(room, ann)
    assert fresh(room).phase == "waiting"


def test_someone_who_is_away_or_idle_does_not_hold_the_room(ann, ben):
    away, idle = (make_finished_match(ann, ben) for _ in range(2))
    unseen(away.room, ann, minutes=3)
    Match.objects.filter(pk=idle.pk).update(ended_at=ago(seconds=61))
    for room in (away.room, idle.room):
        rooms.reopen(room, ben)
        assert fresh(room).phase == "waiting"
    assert fresh(away.room).owner == ben


def test_a_live_match_cannot_be_sent_back_to_the_waiting_room(ann):
    with pytest.raises(Refused):
        rooms.reopen(make_match(ann, bots=1).room, ann)


def test_the_tally_counts_the_wins_of_this_room_only(ann):
    make_finished_match(ann, make_player())
    room = make_finished_match(ann, bots=2).room
    for _ in range(3):
        rooms.rematch(room, ann)
        live.play_out(room.match)
    winners = [won.name for match in room.matches.all() for won in match.participants.filter(place=1)]
    lines = tally(room, list(room.seats.all()))
    assert len(winners) >= 4
    assert {line.seats[0].name: line.wins for line in lines} == {
        name: winners.count(name) for name in names(room)
    }
    assert lines[0].wins == max(line.wins for line in lines)
