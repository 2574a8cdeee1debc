"""A knockout with real cards: who may enter, its seeds, and the organiser's console."""

from datetime import timedelta
from itertools import groupby
from random import Random

import pytest
from django.urls import reverse

from games.league.corrections import amending
from games.league.events import entries, states
from games.league.hall import door, night, tables
from games.league.membership import handover, members, undoing
from games.league.models import Event
from games.league.notices import regulars
from games.league.points import tally
from games.refusals import Refused
from tests.factories import make_guest
from tests.support.corrections import client_of, notes_of
from tests.support.knockout import champion, drawn, finish, in_a_hall, ranks, seat, seeds
from tests.support.league import EVENT_TIMES, make_club, make_event, read_csv, shift, sweep
from tests.support.membership import take

pytestmark = pytest.mark.django_db


def season_with(club, points):
    season = club.seasons.get()
    season.carried.all().delete()
    for player, carried in points.items():
        season.carried.create(player=player, points=carried)
    tally.season(season)
    return season


def console(event):
    return client_of(event.club.founder).get(reverse("event_hall", args=[event.pk])).text


def test_the_top_few_enter_and_are_seeded_by_the_table_as_it_is_at_the_start():
    players = one, two, three, four, five = seeds(5)
    club = make_club(None, *players)
    season_with(club, {five: 50, four: 40, three: 30, two: 30, one: 10})
    event = in_a_hall(players[1:], club, open_to="top", top=3)
    for attempt in (lambda: entries.enter(event, one), lambda: door.tick(event, club.founder, [one.pk])):
        with pytest.raises(Refused, match="season’s top three"):
            attempt()
    assert "Seed1" not in console(event)
    season_with(club, {five: 20, four: 40, three: 30, two: 30, one: 10})
    in_order = seat(event).entrants.exclude(seed=None).order_by("seed")
    assert [entrant.player for entrant in in_order] == [four, two, three]
    assert "started without you" in notes_of(five)[0]


def test_only_the_picked_enter_even_if_others_come_every_week():
    picked, regular = seeds(2)
    club = make_club(None, picked, regular)
    event = make_event(club, format="knockout", open_to="picked", weekly=True)
    regulars.choose(event.series, club.member(regular), regular, comes=True)
    entries.enter_members(event, club.founder, [picked.pk])
    entries.withdraw(event, picked)
    entries.enter(event, picked)
    with pytest.raises(Refused, match="organiser picks"):
        entries.enter(event, regular)
    assert [entrant.player for entrant in event.entrants.all()] == [picked]
    states.start_now(event, club.founder)
    assert club.events.get(state="scheduled").format == "knockout"


def test_entries_stay_open_in_a_hall_until_the_first_game_is_seated():
    event = in_a_hall(seeds(2))
    shift({Event: EVENT_TIMES}, hours=2)
    door.walk_in(sweep(event), event.club.founder, "Early")
    assert drawn(seat(event)) == [[1, 2, 3]]
    with pytest.raises(Refused, match="entries are closed"):
        door.walk_in(event, event.club.founder, "Late")


def test_a_bracket_is_not_the_organisers_to_shuffle():
    players = seeds(5)
    event = seat(in_a_hall(players))
    by = event.club.founder
    for attempt, reason in (
        (lambda: tables.swap(event, by, players[0].pk, players[1].pk), "seeds decide"),
        (lambda: tables.seat_latecomer(event, by, players[0].pk), "seeds decide"),
        (lambda: tables.seat(event, by, 2, despite_owing=True), "no result yet"),
        (lambda: night.add_game(event, by, 4), "no set number"),
        (lambda: amending.adjust(event, by, players[0].pk, 5, "Why not"), "Points decide nothing"),
    ):
        with pytest.raises(Refused, match=reason):
            attempt()
    page = console(event)
    assert not [
        words for words in ("Swap two", "Add a game", "Seat the final", "has no seat") if words in page
    ]
    for name in ("event_sheet", "event_type_in"):
        assert "printed in advance" in client_of(by).get(reverse(name, args=[event.pk]), follow=True).text


def test_the_console_and_corrections_call_a_game_what_the_bracket_does():
    event = in_a_hall(seeds(8))
    assert "Seat the semi-finals" in console(event)
    seat(event)
    assert str(event.tables.last()) == "Semi-finals, table 2"
    finish(event)
    assert "Seat the final" in console(event)
    seat(event)
    assert "Enter the result of the final" in console(event)
    assert str(event.tables.last()) == "The final"


def test_seating_again_lets_in_someone_who_was_not_ticked():
    players = seeds(5)
    event = finish(seat(in_a_hall(players)))
    door.leave(event, players[0])
    assert "so out: <bdi>Seed1" in console(event)
    assert (drawn(seat(event)), ranks(event)[1]) == ([[2, 4]], 3)
    door.tick(event, event.club.founder, [players[0].pk, players[2].pk])
    tables.seat_again(event, event.club.founder)
    assert (drawn(event), champion(finish(event))) == ([[1, 2, 4]], players[0])


def test_a_walkover_takes_a_button_of_its_own():
    players = seeds(4)
    event = finish(seat(in_a_hall(players, seats=2)))
    door.leave(event, players[0])
    with pytest.raises(Refused, match="Only one player is here"):
        seat(event)
    assert 'name="walkover"' in console(event)
    client_of(event.club.founder).post(
        reverse("event_hall_seat", args=[event.pk]), {"game": 2, "walkover": 1}
    )
    assert (champion(sweep(event)), ranks(event)) == (players[1], {2: 1, 1: 2, 3: 3, 4: 3})


def test_a_winner_who_has_gone_gets_the_trophy_only_on_coming_back():
    players = seeds(5)
    event = seat(finish(seat(in_a_hall(players))))
    members.leave(event.club, players[3])
    assert (champion(finish(event, {4: 0})), event.played_as.play_on) == (None, "")
    members.join(event.club, players[3], event.club.invitation)
    assert champion(event) == players[3]


def test_a_place_in_the_bracket_follows_a_merge_and_comes_back_from_a_hand_over():
    guest, lost, *others = players = [make_guest("Gus"), make_guest("Lou"), *seeds(3)]
    event = finish(seat(in_a_hall(players)))
    club, account = event.club, event.club.founder
    event.entrants.create(player=account, withdrawn=True)
    handover.merge(guest, account)
    take(club, lost)
    undoing.undo(club.handovers.get(), account)
    final = seat(event).tables.get(game=2).seats.order_by("entrant__seed")
    assert [one.entrant.player for one in final] == [account, lost, others[1]]


def test_a_night_that_closed_by_itself_stays_open_when_it_is_played_on():
    event = finish(seat(in_a_hall(seeds(5))))
    shift({Event: EVENT_TIMES}, days=2)
    Event.objects.update(due_at=event.since - timedelta(days=2))
    assert (sweep(event).state, champion(event)) == ("finished", None)
    client_of(event.club.founder).post(reverse("event_play_on", args=[event.pk]), {"where": "hall"})
    assert sweep(event).state == "break"
    assert "so out:" in console(event)


@pytest.mark.parametrize("most", [2, 3, 4])
def test_the_rules_can_be_worked_out_again_from_its_two_files(most):
    chance, players = Random(most), seeds(11)
    event = in_a_hall(players, seats=most)
    while not event.over:
        finish(seat(event), {seed: chance.randrange(3) for seed in range(1, 12)})
    client = client_of(players[0])
    seats, lines = (read_csv(client.get(f"/events/{event.pk}/{name}.csv")) for name in ("games", "standings"))
    field, last = list(range(1, 12)), {}
    for game, rows in groupby(seats, lambda row: int(row["game"])):
        at = [
            sorted((int(row["place"]), int(row["player"].removeprefix("Seed"))) for row in table)
            for _, table in groupby(rows, lambda row: row["table"])
        ]
        for index, seed in enumerate(field):
            lap, step = divmod(index, len(at))
            assert seed in [one for _, one in at[-1 - step if lap % 2 else step]]
        assert sum(map(len, at)) == len(field)
        last |= {seed: (-game, place) for table in at for place, seed in table}
        field = sorted(seed for table in at for _, seed in table[: (len(table) + 1) // 2])
    (final,) = at
    last[final[0][1]] = (-game, 0)
    assert {line["player"]: int(line["rank"]) for line in lines} == {
        f"Seed{seed}": 1 + sum(other < own for other in last.values()) for seed, own in last.items()
    }
    assert champion(event) == players[final[0][1] - 1]
