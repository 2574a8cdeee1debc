from datetime import date

import pytest

from accounts.models import Player
from games import rooms
from games.daily.dealing import play_daily
from games.models import Rivalry, Statistic
from games.players.guests import clear_guests, merge_guest
from games.refusals import Refused
from games.standings.boards import wins_board
from games.standings.tallies import retally
from tests.factories import make_guest, make_match, make_room
from tests.support.results import BOT, PASSWORD, ended, standings
from tests.support.rooms import ago, fresh, names, seat_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def guest():
    return make_guest("Zodwa")


def test_a_guest_who_logs_in_in_mid_match_keeps_the_seat_and_the_room(client, guest, ann, ben):
    match = make_match(guest, ben)
    client.force_login(guest)
    client.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    room = fresh(match.room)
    assert [seat.player for seat in match.participants.all()] == [ann, ben]
    assert (names(room), room.owner, room.creator) == (["Ann", "Ben"], ann, ann)
    assert not match.entries.filter(kind="leave").exists()


def test_a_player_who_logs_in_as_another_takes_nothing_along(client, ann, ben):
    room = make_room(ann)
    client.force_login(ann)
    client.post("/accounts/login/", {"login": "Ben", "password": PASSWORD})
    assert names(room) == ["Ann"]


def test_a_guests_history_joins_the_account_as_a_rebuild_would_have_it(guest, ann, ben):
    ended(ann, ben)
    ended(guest, ben)
    ended(guest, BOT)
    merge_guest(guest, ann)
    assert wins_board("all", with_bots=True).ranking_of(ann).value == 3
    assert Statistic.objects.get(player=ann, preset="", opponents="").best_streak == 3
    assert [(row.opponent, row.behind) for row in Rivalry.objects.filter(player=ben)] == [(ann, 2)]
    merged = standings()
    retally([guest.pk, ann.pk, ben.pk])
    assert standings() == merged


def test_where_both_sit_the_account_keeps_its_own_seat_and_the_guest_leaves(guest, ann):
    past, live = ended(guest, ann), make_match(guest, ann, bots=1)
    merge_guest(guest, ann)
    assert [seat.player for seat in past.participants.all()] == [guest, ann]
    assert list(live.entries.filter(kind="leave").values_list("seat", flat=True)) == [0]
    assert "Zodwa" not in names(live.room)


def test_logging_in_is_no_way_back_into_a_room(guest, ann, ben):
    room = make_room(ben, guest)
    rooms.remove(room, ben, seat_of(room, guest).pk)
    merge_guest(guest, ann)
    with pytest.raises(Refused, match="removed"):
        rooms.join(room, ann)


@pytest.mark.parametrize("started", [False, True])
def test_a_removed_player_cannot_sit_down_as_a_guest_and_then_log_in(guest, ann, ben, started):
    room = make_room(ben, ann)
    rooms.remove(room, ben, seat_of(room, ann).pk)
    rooms.join(room, guest)
    if started:
        rooms.start(room, ben)
    merge_guest(guest, ann)
    assert (names(room), ann.participant_set.count()) == (["Ben"], 0)


def test_a_daily_deal_played_twice_stays_the_accounts_own_attempt(guest, ann):
    own = ended(BOT, ann, daily=date(2026, 1, 1))
    ended(guest, BOT, daily=date(2026, 1, 1))
    other_day = ended(guest, BOT, daily=date(2026, 1, 2))
    merge_guest(guest, ann)
    assert {sat.match for sat in ann.participant_set.all()} == {own, other_day}


def test_a_second_daily_attempt_is_given_up_on_logging_in(guest, ann):
    own, second = play_daily(ann), fresh(play_daily(guest))
    merge_guest(guest, ann)
    assert [seat.room for seat in ann.seat_set.all()] == [own]
    assert second.match.entries.filter(kind="leave").exists()


def test_only_old_guests_who_never_played_and_hold_no_seat_are_cleared(ann):
    make_guest("Idle")
    ended(make_guest("Played"), BOT)
    make_room(make_guest("Seated"))
    Player.objects.update(date_joined=ago(days=8))
    make_guest("New")
    clear_guests()
    assert {player.name for player in Player.objects.all()} == {"Ann", "Played", "Seated", "New"}


def test_a_guest_who_is_still_coming_is_not_cleared():
    visits = {"Once": (9, 9), "Lately": (7.2, 6.5), "Monthly": (90, 30), "Gone": (500, 400)}
    for name, (joined, seen) in visits.items():
        Player.objects.filter(pk=make_guest(name).pk).update(
            date_joined=ago(days=joined), seen_at=ago(days=seen)
        )
    clear_guests()
    assert {player.name for player in Player.objects.all()} == {"Lately", "Monthly"}


def test_a_merged_guest_is_kept_and_leads_to_whoever_they_last_became(client, guest, ann):
    client.force_login(guest)
    second = make_guest("Second")
    merge_guest(guest, second)
    merge_guest(second, ann)
    Player.objects.update(date_joined=ago(days=8))
    clear_guests()
    assert set(ann.merged_guests.all()) == {guest, second}
    assert client.get("/").wsgi_request.user.is_anonymous
