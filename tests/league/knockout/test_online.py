"""A knockout that runs by itself."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games import live
from games.league.events import attendance, dealing, entries, pausing, running, states
from games.league.hall import door, switching
from games.league.membership import members
from games.league.models import Event
from games.league.points import results
from games.models.outage import Outage
from games.players.deletion import delete_account
from games.refusals import Refused
from tests.support.corrections import client_of
from tests.support.knockout import champion, drawn, finish, ranks, seat, seeds
from tests.support.league import (
    in_order,
    make_club,
    make_event,
    play_game,
    play_table,
    read_csv,
    shift,
    started,
    sweep,
    tables_in_play,
    wait,
)

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def real_breaks(settings):
    settings.PACE = 1


def away(event, *players):
    Player.objects.filter(pk__in=[one.pk for one in players]).update(
        seen_at=timezone.now() - timedelta(hours=1)
    )
    for entrant in event.entrants.filter(player__in=players):
        entrant.seats.update(stayed=False)


def go(event):
    states.start_now(event, event.club.founder)
    return sweep(event)


def test_six_with_a_no_show_and_ties_play_to_a_trophy():
    players = one, two, three, four, five, six = seeds(6)
    event = make_event(make_club(), *players, format="knockout", bots=True, games=1)
    away(event, three)
    assert drawn(go(event)) == [[1, 5, 6], [2, 4]]
    assert [table.match.participants.count() for table in event.tables.all()] == [3, 2]
    with pytest.raises(Refused, match="entries are closed"):
        entries.enter(event, event.club.founder)
    play_game(event, {six: (1, 0), one: (2, 9), five: (2, 9), four: (1, 0), two: (2, 5)})
    assert drawn(wait(event, minutes=1)) == [[1, 4, 6]]
    play_game(event, {four: (1, 3), six: (1, 3), one: (3, 8)})
    assert (event.state, event.trophies.get().kind, champion(event)) == ("finished", "knockout", four)
    rows = read_csv(client_of(one).get(reverse("event_standings_csv", args=[event.pk])))
    assert [(row["rank"], row["player"][-1], row["played"]) for row in rows] == [
        ("1", "4", "2"),
        ("2", "6", "2"),
        ("3", "1", "2"),
        ("4", "2", "1"),
        ("4", "5", "1"),
        ("6", "3", "0"),
    ]
    season = event.club.seasons.get()
    assert (season.counted_events, season.lines.count()) == ([], 0)


def test_a_lone_finalist_wins_once_the_break_is_over():
    players = seeds(4)
    event = play_game(started(players, format="knockout", seats=2), in_order(*players))
    away(event, players[0])
    entries.get_ready(event, players[1], 2)
    assert sweep(event).state == "break"
    assert champion(wait(event, minutes=1)) == players[1]
    assert ranks(event) == {2: 1, 1: 2, 3: 3, 4: 4}


def test_alone_at_the_start_wins_after_the_wait_unless_nobody_else_entered():
    one, two = seeds(2)
    event, solo = (make_event(make_club(), *field, format="knockout") for field in ([one, two], [two]))
    away(event, one)
    assert (go(event).state, go(solo).state) == ("waiting", "waiting")
    assert (champion(wait(event, minutes=15)), wait(solo, minutes=15).state) == (two, "cancelled")


@pytest.mark.parametrize("how", ["removed", "deleted"])
def test_a_finalist_who_has_gone_is_last_in_the_final(how):
    players = seeds(4)
    event = play_game(started(players, format="knockout", seats=2), in_order(*players))
    if how == "removed":
        members.remove(event.club.member(players[0]), event.club.founder)
    else:
        delete_account(players[0])
    assert (champion(wait(event, minutes=1)), ranks(event)[1]) == (players[1], 2)


def test_only_the_aborted_table_is_played_again_and_without_its_absentee():
    players = seeds(6)
    event = started(players, format="knockout")
    first, second = tables_in_play(event)
    play_table(second, {players[1]: (1, 0), players[2]: (2, 5), players[5]: (3, 9)})
    live.abort(first.match)
    assert sweep(event).state == "break"
    away(event, players[0])
    assert (drawn(wait(event, minutes=1)), event.seated) == ([[1, 4, 5], [2, 3, 6], [4, 5]], 1)
    play_game(event, in_order(players[4], players[3]))
    assert drawn(wait(event, minutes=1)) == [[2, 3, 5]]
    assert ranks(event) == {2: 1, 3: 1, 5: 1, 4: 4, 6: 5, 1: 6}


def test_a_table_where_nobody_ever_moves_is_not_dealt_for_ever():
    players = seeds(4)
    event = started(players, format="knockout", seats=2)
    play_table(tables_in_play(event)[1], in_order(players[1], players[2]))
    for _ in range(3):
        live.abort(tables_in_play(event)[0].match)
        wait(sweep(event), minutes=1)
    assert champion(wait(sweep(event), minutes=1)) == players[1]
    assert event.tables.count() == 4


def test_someone_who_goes_during_the_deal_moves_nobody_else():
    players = seeds(6)
    event = make_event(make_club(), *players, format="knockout")
    states.start_now(event, event.club.founder)
    running.seat_game(event, list(attendance.to_seat(event)))
    next(dealing.deal_tables(event))
    away(event, players[5])
    play_game(sweep(event))
    assert drawn(wait(event, minutes=1)) == [[1, 4, 5], [2, 3, 6], [2, 3]]


def test_stopping_early_makes_no_champion_and_an_organiser_can_play_on():
    players = seeds(4)
    event = started(players, format="knockout", seats=2)
    states.stop(event, event.club.founder)
    play_game(event, in_order(*players))
    assert (event.state, champion(event), ranks(event)) == ("finished", None, {1: 1, 2: 1, 3: 3, 4: 4})
    client_of(event.club.founder).post(reverse("event_play_on", args=[event.pk]), {"where": "online"})
    assert drawn(wait(event, minutes=3)) == [[1, 2]]
    assert (champion(play_game(event, in_order(*players))), event.end_reason) == (players[0], "")


def test_a_final_that_a_pause_ends_has_no_champion_until_it_is_played_again():
    event = started(seeds(2), format="knockout")
    pausing.pause(event, event.club.founder)
    shift({Event: ("paused_at", "due_at")}, hours=2)
    assert (sweep(event).state, champion(event)) == ("finished", None)
    assert event.played_as.play_on == "Play the final again"


def test_undoing_the_void_of_a_final_in_the_break_ends_it():
    players = seeds(2)
    event = started(players, format="knockout")
    final = event.tables.get()
    results.void(final, event.club.founder, "A slip")
    assert play_game(event, in_order(*players)).state == "break"
    results.restore(final, event.club.founder)
    assert champion(sweep(event)) == players[0]


def test_after_an_outage_it_waits_only_for_those_still_in():
    players = seeds(4)
    event = play_game(started(players, format="knockout", seats=2), in_order(*players))
    now = timezone.now()
    Outage.objects.create(began=now - timedelta(minutes=3), ended=now)
    assert wait(event, minutes=1).state == "waiting"
    Player.objects.filter(pk=players[0].pk).update(seen_at=timezone.now())
    assert wait(event, seconds=5).state == "waiting"
    Player.objects.filter(pk=players[1].pk).update(seen_at=timezone.now())
    assert drawn(wait(event, seconds=5)) == [[1, 2]]


def test_a_table_cut_off_by_a_move_to_a_hall_is_played_again_there():
    players = seeds(4)
    event = started(players, format="knockout", seats=2)
    by = event.club.founder
    play_table(tables_in_play(event)[0], in_order(players[3], players[0]))
    switching.to_hall(event, by, abandon=1)
    door.tick(sweep(event), by, [player.pk for player in players])
    assert drawn(seat(event)) == [[1, 4], [2, 3], [2, 3]]
    with pytest.raises(Refused, match="table 3 has no result yet"):
        switching.to_online(event, by)
    switching.to_online(finish(event), by)
    assert drawn(wait(event, minutes=3)) == [[2, 4]]
