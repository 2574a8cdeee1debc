"""A hall night's rules: who is present, seating, the end, and switching to and from online."""

from datetime import timedelta
from itertools import combinations

import pytest
from django.urls import reverse
from django.utils import timezone

from games.friends import friendships
from games.league.events import attendance, entries, states
from games.league.hall import door, night, switching, tables
from games.league.membership import members
from games.league.models import Event
from games.league.points import results
from games.live.messaging import alerts, presence
from games.models.outage import Outage
from games.refusals import Refused
from tests.factories import make_player
from tests.support.corrections import notes_of, send
from tests.support.hall import give_result, hall_night, seat_next, seated_in_a_hall
from tests.support.league import EVENT_TIMES, make_event, play_game, seated, shift, started, sweep

pytestmark = pytest.mark.django_db


def later(event, **time):
    shift({Event: EVENT_TIMES}, **time)
    return sweep(event)


def tokens(event):
    return list(tables.current(event).values_list("seating", flat=True))


def test_a_night_is_seated_by_hand_and_ends_with_its_last_result():
    event = hall_night(7, games=2, bots=True)
    first = seat_next(event)
    assert [len(table) for table in seated(event)] == [4, 3]
    give_result(first[0])
    with pytest.raises(Refused, match="Game 1, table 2 has no result"):
        tables.seat(event, event.club.founder, 2)
    for table in seat_next(event):
        give_result(table)
    assert sweep(event).state == "playing"
    event = give_result(first[1])
    assert (event.state, event.end_reason) == ("finished", "")
    assert sum(event.entrants.values_list("points", flat=True)) == 6 * 7 * 2
    assert event.trophies.exists()


def test_games_avoid_repeated_meetings_and_a_second_tap_seats_nothing():
    event = hall_night(16, games=4)
    for game in (1, 1, 2, 2, 3, 1):
        tables.seat(event, event.club.founder, game, despite_owing=True)
    met = [frozenset(two) for game in (1, 2, 3) for at in seated(event, game) for two in combinations(at, 2)]
    assert len(met) == len(set(met)) == 3 * 4 * 6


def test_only_those_in_the_hall_are_seated(club, ann, ben, cat):
    event = make_event(club, ann, ben, cat, in_hall=True)
    door.arrive(event, ann)
    with pytest.raises(Refused, match="needs two"):
        seat_next(event)
    door.tick(event, ann, [ben.pk, cat.pk, make_player("No member").pk])
    door.leave(event, cat)
    gogo = door.walk_in(event, ann, "Gogo Dlamini")
    assert door.walk_in(event, ann, "gogo dlamini") == gogo
    seat_next(event)
    assert seated(event) == [{ann, ben, gogo}]
    members.remove(club.member(ben), ann)
    door.tick(event, ann, [ben.pk, cat.pk], gone=[ann.pk])
    seat_next(event)
    assert seated(event) == [{cat, gogo}]


def test_the_clock_only_opens_and_closes_it(club, ann, ben):
    event = hall_night([ann, ben], club, weekly=True, cap=1)
    assert later(event, minutes=55).state == "scheduled"
    assert alerts.pending([ann.pk]) == {ann.pk: []}
    # The site was down across its start.
    Outage.objects.create(began=timezone.now() - timedelta(hours=3), ended=timezone.now())
    assert (later(event, hours=3).state, event.seated) == ("waiting", 0)
    assert attendance.waits_until(event) is None
    assert event.series.unattended == 0
    assert club.events.filter(state="scheduled", in_hall=True).count() == 1
    give_result(seat_next(event)[0])
    assert (later(event, hours=10).state, event.seated) == ("break", 1)
    (owing,) = seat_next(event)
    assert later(event, hours=11).state == "playing"
    assert later(event, minutes=6).state == "finished"
    assert list(event.tables.void()) == [owing]
    assert sorted(event.entrants.values_list("points", "voided")) == [(0, 1), (12, 1)]


def test_a_night_that_may_have_been_played_on_paper_is_not_cancelled():
    assert later(hall_night(2), hours=26).state == "finished"


def test_a_voided_table_is_not_waited_for():
    event = seated_in_a_hall(2, games=1)
    results.void(event.tables.get(), event.club.founder, "The cards were short")
    assert sweep(event).state == "finished"


def test_changing_seats_replaces_the_seating_of_those_tables_alone():
    event = seated_in_a_hall(11)
    by, was, before, shown = event.club.founder, seated(event), tokens(event), tables.fingerprint(event)
    one, other = next(iter(was[0])), next(iter(was[1]))
    tables.swap(event, by, one.pk, other.pk, shown)
    assert seated(event) == [was[0] ^ {one, other}, was[1] ^ {one, other}, was[2]]
    assert [token in before for token in tokens(event)] == [False, False, True]
    assert f"hall-table-{tokens(event)[1]}" in [alert.key for alert in alerts.pending([one.pk])[one.pk]]
    with pytest.raises(Refused, match="tables changed"):
        tables.swap(event, by, one.pk, other.pk, shown)
    with pytest.raises(Refused, match="not at the same table"):
        tables.swap(event, by, *(player.pk for player in list(was[2])[:2]))

    late, later_still = (door.walk_in(event, by, name) for name in ("Late", "Later"))
    tables.seat_latecomer(event, by, late.pk)
    assert seated(event)[2] == was[2] | {late}
    assert tokens(event)[2] not in before
    with pytest.raises(Refused, match="Every table is full"):
        tables.seat_latecomer(event, by, later_still.pk)
    tables.swap(event, by, later_still.pk, late.pk)
    assert seated(event)[2] == was[2] | {later_still}

    before = tokens(event)
    tables.seat_again(event, by)
    assert [len(table) for table in seated(event)] == [4, 3, 3, 3]
    assert not set(before) & set(tokens(event)[1:])
    give_result(event.tables.last())
    with pytest.raises(Refused, match="A result of game 1 is in"):
        tables.seat_again(event, by)


def test_a_table_that_is_seated_again_with_the_same_players_still_takes_their_result(client):
    event = seated_in_a_hall(4)
    table = event.tables.get()
    scores = {seat.entrant_id: (seat.pk, 10 * number) for number, seat in enumerate(table.seats.all())}
    tables.seat_again(event, event.club.founder)
    client.force_login(event.club.founder)
    form = {f"score-{pk}": score for pk, score in scores.values()}
    client.post(reverse("table_result", args=[event.pk, table.seating]), form)
    assert dict(event.entrants.values_list("pk", "score")) == {pk: sent[1] for pk, sent in scores.items()}


def test_a_game_is_added_during_the_last_and_a_stale_page_ends_nothing():
    event = seated_in_a_hall(2, games=1)
    by = event.club.founder
    for _ in range(2):
        night.add_game(event, by, 2)
    assert give_result(event.tables.get()).state == "break"
    seat_next(event)
    with pytest.raises(Refused, match="Game 2 was seated after"):
        night.end(event, by, 1)
    night.end(event, by, 2)
    assert (event.state, event.games, event.tables.void().count()) == ("finished", 2, 1)


def test_a_night_goes_from_the_hall_to_online_and_back(club, ann, ben, cat, settings):
    settings.PACE = 1
    event = hall_night([ann, ben, cat], club)
    gogo = door.walk_in(event, ann, "Gogo")
    (owing,) = seat_next(event)
    assert switching.left_out(event) == ["Gogo"]
    switching.to_online(event, ann)
    switching.to_hall(event, ann)
    assert sweep(event).state == "playing"
    switching.to_online(event, ann)
    assert sweep(event).state == "break"
    presence.mark_seen([player.pk for player in (ann, ben, cat, gogo)])
    assert seated(later(event, minutes=4)) == [{ann, ben, cat}]
    give_result(owing)
    with pytest.raises(Refused, match="Switch between games"):
        switching.to_hall(event, ann)
    switching.to_hall(play_game(event), ann)
    assert later(event, minutes=30).seated == 2
    event = give_result(seat_next(event)[0])
    assert event.state == "finished"
    assert dict(event.entrants.values_list("player", "played")) == {
        ann.pk: 3,
        ben.pk: 3,
        cat.pk: 3,
        gogo.pk: 2,
    }


def test_a_game_that_is_cut_off_is_given_up_for_the_hall(club, ann, ben):
    event = started([ann, ben], club)
    switching.to_hall(event, ann, abandon=1)
    assert (sweep(event).state, event.tables.get().void) == ("break", True)
    assert not attendance.to_seat(event)
    assert not [alert for alert in alerts.pending([ben.pk])[ben.pk] if "table" in alert.key]


def test_a_switch_before_the_start_changes_one_night(club, ann, ben):
    event = make_event(club, ann, ben, weekly=True)
    switching.to_hall(event, ann)
    states.start_now(event, ann)
    assert (sweep(event).seated, event.reminded) == (0, False)
    assert not club.events.get(state="scheduled").in_hall


def test_an_organiser_enters_members_without_making_them_present(club, ann, ben, monkeypatch):
    event = make_event(club, in_hall=True)
    entries.enter_members(event, ann, [ben.pk])
    assert (event.entrants.get().player, attendance.to_seat(event).count()) == (ben, 0)
    monkeypatch.setattr(entries, "MOST_ENTRANTS", 1)
    with pytest.raises(Refused, match="at most 1 entrants"):
        door.tick(event, ann, [ann.pk])


def test_an_organiser_gets_no_alert_of_their_table_over_their_tools(club, ann, ben):
    seated_in_a_hall([ann, ben], club)
    told = alerts.pending([ann.pk, ben.pk])
    assert [any("hall-table" in alert.key for alert in told[one.pk]) for one in (ann, ben)] == [False, True]


def test_blocks_keep_nobody_from_a_table_and_no_dispute_from_an_organiser(club, ann, ben, cat):
    friendships.block(ben, cat)
    friendships.block(ann, cat)
    event = seated_in_a_hall([ben, cat], club)
    assert seated(event) == [{ben, cat}]
    send(ben, event.tables.get(), Ben=0, Cat=30)
    send(cat, event.tables.get(), Ben=30, Cat=0)
    assert notes_of(ann) == ["Card night: a result for game 1, table 1 waits for an organiser."]
