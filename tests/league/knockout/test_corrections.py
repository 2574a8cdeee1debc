"""Correcting, voiding and undoing in a knockout: each says what it does, and does that."""

import pytest
from django.urls import reverse

from games.league.corrections import amending, effects
from games.league.hall import door, night, tables
from games.league.models import Correction
from games.league.points import results
from games.refusals import Refused
from tests.support.corrections import client_of, correct, send
from tests.support.knockout import champion, drawn, finish, in_a_hall, ranks, seat, seeds
from tests.support.league import in_order, play_game, started, sweep, wait
from tests.support.results import staff

pytestmark = pytest.mark.django_db

DECIDES, STAYS = "decides who goes through", "whoever went through stays through"


@pytest.fixture
def players():
    return seeds(4)


@pytest.fixture
def event(players):
    """Seed 1 has beaten 4 at table 1, and 2 has beaten 3."""
    return finish(seat(in_a_hall(players, seats=2)))


def page(event, name, *args, query=""):
    return client_of(event.club.founder).get(reverse(name, args=[event.pk, *args]) + query).text


def test_before_the_next_game_a_correction_changes_who_goes_through(event):
    table = event.tables.first()
    assert DECIDES in page(event, "event_correct", table.pk)
    correct(event.club.founder, table, Seed1=9, Seed4=0)
    assert drawn(seat(event)) == [[2, 4]]
    history = page(event, "event_corrections")
    assert (DECIDES in history, STAYS in history) == (True, True)
    amending.undo_correction(Correction.objects.get(), event.club.founder)
    assert (drawn(event), STAYS in Correction.objects.get().undo_effect) == ([[2, 4]], True)


def test_afterwards_it_moves_nobody_unless_the_game_is_seated_again(event):
    table, by = seat(event).tables.first(), event.club.founder
    assert STAYS in page(event, "event_correct", table.pk)
    correct(by, table, Seed1=9, Seed4=0)
    assert (drawn(sweep(event)), ranks(event)) == ([[1, 2]], {1: 1, 2: 1, 4: 3, 3: 4})
    assert [heat.changed for heat in event.played_as.bracket.games[0].tables] == [True, False]
    tables.seat_again(event, by)
    assert (drawn(event), ranks(event)) == ([[2, 4]], {2: 1, 4: 1, 1: 3, 3: 3})


def test_a_change_is_refused_if_its_warning_is_out_of_date(event):
    table, by = event.tables.first(), event.club.founder
    of_result, of_void = effects.of_result(table), effects.of_void(table)
    assert of_void in page(event, "event_games")
    seat(event)
    answers = (
        correct(by, table, more={"effect": of_result}, Seed1=9, Seed4=0),
        client_of(by).post(
            reverse("event_void", args=[event.pk, table.pk]),
            {"reason": "A slip", "effect": of_void},
            follow=True,
        ),
    )
    assert all("moved on after you opened" in answer.text for answer in answers)
    assert not Correction.objects.exists()


def test_a_void_table_is_played_again_and_then_only_one_try_can_count(event):
    first, by = event.tables.first(), event.club.founder
    results.void(first, by, "A misdeal")
    with pytest.raises(Refused, match="must be played again first"):
        tables.seat(event, by, 2)
    assert "Seat the replay" in page(event, "event_hall")
    assert drawn(seat(event)) == [[1, 4], [2, 3], [1, 4]]
    tables.seat(event, by, 1)
    again = event.tables.get(replays=1)
    assert not tables.may_change(event)
    with pytest.raises(Refused, match="counts at table 3"):
        results.restore(first, by)
    assert "Undo it" not in page(event, "event_corrections")
    finish(event, {4: 0})
    results.void(again, by, "The first was right")
    results.restore(first, by)
    assert drawn(seat(event)) == [[1, 2]]


def test_a_void_after_the_next_game_is_seated_only_takes_away_places(event):
    seat(event)
    results.void(event.tables.get(game=1, number=2), event.club.founder, "A misdeal")
    finish(event)
    assert (event.state, event.tables.count(), ranks(event)) == ("finished", 3, {1: 1, 2: 2, 4: 3, 3: 4})


def test_the_trophy_follows_the_final_after_the_end(event, players):
    final, by = finish(seat(event)).tables.last(), event.club.founder
    correct(by, final, Seed1=9, Seed2=0)
    assert champion(event) == players[1]
    results.void(final, by, "A misdeal")
    assert (champion(event), sweep(event).state) == (None, "finished")
    assert "Play the final again" in page(event, "event_manage")
    client_of(by).post(reverse("event_play_on", args=[event.pk]), {"where": "hall"})
    door.tick(event, by, [player.pk for player in players])
    assert (champion(finish(seat(event), {1: 5, 2: 5})), ranks(event)[2]) == (players[0], 2)


def test_a_final_typed_after_the_night_ended_makes_its_champion(event, players):
    night.end(seat(event), event.club.founder)
    assert champion(event) is None
    send(event.club.founder, event.tables.last(), Seed1=7, Seed2=0)
    assert champion(event) == players[1]


@pytest.mark.parametrize("action", ["abort_matches", "close_rooms"])
def test_staff_are_told_what_stopping_a_match_in_play_does(action):
    event, client = started(seeds(2), format="knockout"), client_of(staff("change_room"))
    path = reverse("admin:games_room_changelist")

    def ask(**more):
        room = event.tables.latest("pk").match.room
        return client.post(path, {"action": action, "_selected_action": room.pk, **more})

    first = ask().text
    assert ("The final is played again." in first, "aborted matches" in first) == (True, False)
    ask(confirmed="1")
    wait(sweep(event), minutes=1)
    assert "The final is played again. After 3 aborted matches its players are out." in ask().text


def test_staff_are_told_too_and_their_void_joins_the_history():
    players, client = seeds(2), client_of(staff("change_club", "view_match", "void_match"))
    event = play_game(started(players, format="knockout"), in_order(*players))
    table, warning = event.tables.get(), "There is no champion or trophy"
    assert warning in client.get(reverse("admin:league_eventtable_change", args=[table.pk])).text
    path, asked = (
        reverse("admin:games_match_changelist"),
        {"action": "void", "_selected_action": table.match_id},
    )
    assert warning in client.post(path, asked).text
    client.post(path, asked | {"confirmed": "1"})
    history = page(event, "event_corrections")
    assert (champion(event), warning in history, "Undo" in history) == (None, True, False)
