"""Whatever happens to a member, their results and trophies stay."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from games.league.membership import members
from games.league.models import Member
from games.league.points import results, standings
from games.players.bans import ban, unban
from games.players.deletion import delete_account
from games.players.guests import clear_guests
from tests.factories import make_guest
from tests.support.league import in_order, make_club, play_event, play_game, started
from tests.support.seasons import finish_season

pytestmark = pytest.mark.django_db


def remove(player):
    member = Member.objects.get(player=player)
    members.remove(member, member.club.founder)


WAYS_TO_GO = pytest.mark.parametrize("goes", [members.leave_every_club, remove, ban, delete_account])


def holders(club):
    return [trophy.player for trophy in club.trophies.all()]


@WAYS_TO_GO
def test_undoing_a_void_gives_back_the_trophies_of_someone_who_has_gone(club, ann, ben, goes):
    event = play_event(started([ann, ben], club, games=1), in_order(ben, ann))
    season = finish_season(club)
    before = list(club.trophies.values_list("player", "event", "season"))
    goes(ben)
    results.void(event.tables.get(), ann, "A mistake")
    assert holders(club) == []
    results.restore(event.tables.get(), ann)
    assert sorted(club.trophies.values_list("player", "event", "season"), key=str) == sorted(before, key=str)
    assert holders(club) == [ben, ben]
    assert standings.of_season(season)[0].player == ben


@WAYS_TO_GO
def test_a_void_gives_no_new_trophy_to_someone_who_has_gone(club, ann, ben, goes):
    event = play_game(started([ann, ben], club, games=2), in_order(ann, ben))
    play_event(event, {ben: (1, 11), ann: (2, 12)})
    finish_season(club)
    goes(ben)
    results.void(event.tables.first(), ann, "A mistake")
    assert (standings.of_event(event)[0].player_id, holders(club)) == (ben.pk, [])
    results.restore(event.tables.first(), ann)
    assert holders(club) == [ann, ann]


def test_someone_who_comes_back_has_the_season_that_they_won_while_away(club, ann, ben):
    play_event(started([ann, ben], club, games=1), in_order(ben, ann))
    ban(ben)
    season = finish_season(club)
    assert not season.trophies.exists()
    unban(ben)
    members.join(club, ben, club.invitation)
    assert holders(club) == [ben, ben]


def test_neither_archiving_nor_clearing_guests_loses_a_result(ann):
    stays, goes = make_guest("Stays"), make_guest("Goes")
    club = make_club(ann)
    event = play_event(started([stays, goes], club, games=1), in_order(goes, stays))
    season = finish_season(club)
    members.leave(club, goes)
    members.leave(club, ann)
    Player.objects.update(date_joined=timezone.now() - timedelta(days=400), seen_at=None)
    clear_guests()
    club.refresh_from_db()
    assert club.archived_at
    assert (holders(club), len(standings.of_event(event)), season.lines.count()) == ([goes, goes], 2, 2)
