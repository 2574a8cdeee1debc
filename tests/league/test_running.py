"""An event from its reminder to its end."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from games import live, rooms
from games.coach.review import made_for_players
from games.engine.record import as_record
from games.league.events import dealing, entries, running, states
from games.league.models import Event
from games.league.points import standings
from games.league.signals import event_starting
from games.models import Entry, Match
from games.models.bulletin import Bulletin
from games.players.bans import ban
from games.refusals import Refused
from tests.factories import make_player
from tests.support.league import (
    in_order,
    make_club,
    make_event,
    play_event,
    play_game,
    seated,
    started,
    sweep,
    tables_in_play,
    wait,
)
from tests.support.sockets import alerts_of

pytestmark = pytest.mark.django_db


def fall_asleep(*players):
    Player.objects.filter(pk__in=[player.pk for player in players]).update(
        seen_at=timezone.now() - timedelta(minutes=5, seconds=1)
    )


def test_it_reminds_once_and_starts_by_itself(club, ann, ben):
    heard = []

    def listen(event, entrants, **_):
        heard.append(set(entrants))

    event_starting.connect(listen)
    event = sweep(make_event(club, ann, ben))
    assert not wait(event, minutes=49).reminded
    assert wait(event, minutes=2).state == "scheduled"
    assert "starts at" in alerts_of(ann)[0].html
    assert wait(event, minutes=9).state == "playing"
    event_starting.disconnect(listen)
    assert heard == [{ann, ben}]
    assert [alert.not_on for alert in alerts_of(ben)] == [Match.objects.get().room.get_absolute_url()]


def test_pages_are_told_of_a_new_game_once_its_players_have_had_time_to_go(club, ann, ben, time_machine):
    # Stopped, or a slow machine would use up that time.
    time_machine.move_to(timezone.now(), tick=False)
    event = wait(make_event(club, ann, ben), minutes=55)
    for move_on in (lambda: wait(event, minutes=5), lambda: play_game(event)):
        Bulletin.objects.all().delete()
        move_on()
        assert not Bulletin.objects.filter(topic=event.topic)
        assert sorted(Bulletin.objects.latest("pk").player_ids) == [ann.pk, ben.pk]
        wait(event, seconds=1)
        assert Bulletin.objects.filter(topic=event.topic).count() == 1
    assert event.seated == 2


def test_the_last_of_three_games_is_seated_by_the_standings():
    event = started(14)
    assert [len(table) for table in seated(event)] == [4, 4, 3, 3]
    play_game(event)
    assert all(len(first & second) <= 1 for first in seated(event, 1) for second in seated(event, 2))
    play_game(event)
    order = [line.player_id for line in standings.of_event(event)]
    assert [{player.pk for player in table} for table in seated(event, 3)] == [
        set(order[a:b]) for a, b in [(0, 4), (4, 8), (8, 11), (11, 14)]
    ]
    assert play_game(event).state == "finished"
    assert event.due_at is None or wait(event, seconds=5).due_at is None
    assert sum(line.totals.points for line in standings.of_event(event)) == 14 * 3 * 6


def test_the_last_of_two_games_is_mixed():
    event = play_game(started(4, games=2, seats=2))
    assert not any(table in seated(event, 1) for table in seated(event, 2))


def test_the_absent_miss_a_game_and_a_sleeping_phone_does_not(club, ann, ben, cat):
    event = make_event(club, ann, ben, cat)
    fall_asleep(cat)
    assert seated(wait(event, hours=1)) == [{ann, ben}]
    fall_asleep(ann, ben)
    Player.objects.filter(pk=cat.pk).update(seen_at=timezone.now())
    assert seated(play_game(event)) == [{ann, ben, cat}]


def test_someone_who_ended_with_a_stand_in_is_not_present(club, ann, ben, cat):
    event = started([ann, ben, cat], club)
    match = Match.objects.get()
    away = match.participants.get(seat=0).player
    live.api._submit(match, lambda change: change.hand_to_bot(0))
    fall_asleep(ann, ben, cat)
    assert seated(play_game(event)) == [{ann, ben, cat} - {away}]
    assert event.entrants.get(player=away).totals[:3] == (0, 0, 1)


def test_a_leaver_gets_nothing_and_may_play_the_next_game(club, ann, ben, cat):
    event = started([ann, ben, cat], club)
    rooms.leave(Match.objects.get().room, ben)
    assert seated(play_game(event)) == [{ann, ben, cat}]
    assert event.entrants.get(player=ben).points == 0
    assert sum(entrant.points for entrant in event.entrants.all()) == 18


def test_entries_close_when_the_last_game_is_seated(club, ann, ben, cat):
    event = started([ann, ben], club, games=2)
    entries.enter(event, cat)
    assert seated(play_game(event)) == [{ann, ben, cat}]
    with pytest.raises(Refused, match="last game"):
        entries.enter(event, make_player(), club.invitation)


def test_the_break_lasts_a_minute_unless_everyone_present_is_ready(club, ann, ben, cat, settings):
    settings.PACE = 1
    event = play_game(started([ann, ben, cat], club))
    assert wait(event, seconds=55).state == "break"
    assert wait(event, seconds=5).seated == 2
    play_game(event)
    entries.get_ready(event, ann, 3)
    entries.get_ready(event, ben, 2)
    entries.sit_out(event, cat)
    assert sweep(event).state == "break"
    entries.get_ready(event, ben, 3)
    assert seated(sweep(event)) == [{ann, ben}]


def test_it_waits_for_a_second_player_and_is_cancelled_after_fifteen_minutes(club, ann, ben):
    lonely, joined = started([ann], club), started([ann], club)
    assert wait(lonely, minutes=14).state == "waiting"
    assert wait(lonely, minutes=1).state == "cancelled"
    entries.enter(joined, ben)
    assert sweep(joined).state == "playing"
    entries.withdraw(joined, ben)
    assert play_game(joined).state == "waiting"
    assert wait(joined, minutes=15).state == "finished"


@pytest.mark.parametrize(("players", "bots"), [(1, [3]), (5, [1, 2])])
def test_hard_bots_fill_every_table_and_are_never_ranked(players, bots):
    event = play_event(started(players, games=1, bots=True))
    assert [table.match.participants.filter(bot_level="hard").count() for table in event.tables.all()] == bots
    assert len(standings.of_event(event)) == players
    assert event.trophies.count() <= (players > 1) * players
    for table in event.tables.all():
        places = [sat.place for sat in table.match.participants.all()]
        for seat in table.seats.all():
            own = seat.participant.place
            assert seat.points == 4 * sum(place > own for place in places) + 2 * (places.count(own) - 1)


def test_at_the_cap_a_bot_finishes_for_everyone_and_nobody_loses_points_for_it():
    event = started(5, games=1)
    for table in tables_in_play(event):
        live.api._submit(table.match, lambda change: change.step(Entry.Actor.PLAYER))
    assert wait(event, minutes=19).state == "playing"
    assert wait(event, minutes=1).state == "finished"
    assert set(Entry.objects.filter(kind="move").values_list("actor", flat=True)) == {"player", "cap"}
    record = Match.objects.first().record()
    assert record["events"] == [{"at": 1, "seat": None, "kind": "cap"}]
    assert made_for_players(as_record(record)) == set(range(1, len(record["moves"])))
    assert sum(entrant.points for entrant in event.entrants.all()) == 30


def test_a_start_missed_by_over_half_an_hour_cancels_that_night_only(club, ann, ben):
    event = wait(make_event(club, ann, ben, weekly=True), minutes=91)
    assert (event.state, event.seated) == ("cancelled", 0)
    assert club.events.get(state="scheduled").starts_at == event.starts_at + timedelta(days=7)


def test_a_crash_between_two_deals_seats_nobody_twice(monkeypatch):
    deal, dealt = dealing._deal, []

    def crash_at_the_second(event, table, sitting):
        dealt.append(table)
        deal(event, table, sitting)
        if len(dealt) == 2:
            raise RuntimeError("Killed")

    monkeypatch.setattr(dealing, "_deal", crash_at_the_second)
    with pytest.raises(RuntimeError):
        started(12)
    event = Event.objects.get(state="playing")
    assert Match.objects.count() == 1
    stale = Event.objects.get(pk=event.pk)
    sweep(event)
    list(running.advance(stale))
    assert (Match.objects.count(), event.seated, event.tables.count()) == (3, 1, 3)


def test_a_table_that_cannot_be_finished_holds_up_nobody_for_long(caplog):
    event = started(4, seats=2)
    broken, _ = tables_in_play(event)
    broken.match.entries.create(number=1, kind="move", seat=0, actor="player", payload="nonsense", at=0)
    Event.objects.filter(pk=event.pk).update(deadline=timezone.now(), due_at=timezone.now())
    list(running.sweep())
    assert "could not go on" in caplog.text
    assert wait(event, minutes=3).seated == 2


def test_a_banned_player_holds_up_nobody(club, ann, ben, cat):
    event = started([ann, ben, cat], club)
    ban(ben)
    assert seated(play_game(event)) == [{ann, cat}]


def test_stopping_early_still_counts_the_matches_in_play(club, ann, ben):
    event = started([ann, ben], club)
    states.stop(event, ann)
    assert sweep(event).state == "playing"
    assert play_game(event, in_order(ben, ann)).state == "finished"
    assert (event.seated, event.trophies.get().player) == (1, ben)


def test_a_game_can_be_added_once_a_tap_until_the_last_is_seated(club, ann, ben):
    event = started([ann, ben], club, games=2)
    for _ in range(2):
        states.add_game(event, ann, 3)
    assert play_game(play_game(event)).games == event.seated == 3
    with pytest.raises(Refused, match="last game"):
        states.add_game(event, ann, 4)


def test_someone_removed_loses_their_seat_and_cannot_enter_again_until_allowed(club, ann, ben, cat):
    event = started([ann, ben, cat], club)
    entries.remove(event.entrants.get(player=cat), ann)
    with pytest.raises(Refused, match="removed"):
        entries.enter(event, cat)
    assert seated(play_game(event)) == [{ann, ben}]
    assert event.entrants.get(player=cat).totals[:3] == (0, 0, 1)
    entries.allow_back(event.entrants.get(player=cat), ann)
    assert not entries.enter(event, cat).withdrawn


@pytest.mark.parametrize("is_open", [True, False])
def test_only_an_open_clubs_matches_are_rated(ann, ben, is_open):
    started([ann, ben], make_club(ann, open=is_open))
    assert [sat.rated for sat in Match.objects.get().participants.all()] == [is_open] * 2


def test_nobody_else_may_sit_and_there_is_no_rematch(club, ann, ben, cat):
    play_event(started([ann, ben], club, games=1))
    room = Match.objects.get().room
    rooms.leave(room, ben)
    for act, player in ((rooms.join, cat), (rooms.rematch, ann), (rooms.reopen, ann)):
        with pytest.raises(Refused):
            act(room, player)
