from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from accounts.models import Player
from accounts.names import clean_nickname
from games.league.membership import clubs, handover, members
from games.league.membership.names import clean_words
from games.league.points import standings
from games.players.bans import ban
from games.players.deletion import delete_account
from games.players.export import export
from games.players.guests import clear_guests, merge_guest
from games.refusals import NotAllowed, Refused
from tests.factories import make_guest, make_player
from tests.support.league import (
    in_order,
    make_club,
    make_event,
    play_event,
    play_table,
    read_csv,
    started,
    sweep,
    tables_in_play,
)
from tests.support.results import staff

pytestmark = pytest.mark.django_db


def organisers(club):
    return {member.player for member in club.members.filter(organiser=True)}


def ranks(event):
    return {line.player_id: line.rank for line in standings.of_event(event)}


def test_only_the_present_invitation_opens_a_private_club(club, ann):
    old = club.invitation
    clubs.replace_invitation(club, ann)
    for invitation in ("", old):
        with pytest.raises(NotAllowed):
            members.join(club, make_player(), invitation)
    assert members.join(club, make_player(), club.invitation)


def test_the_limits_on_founding_and_on_members(ann, monkeypatch):
    with pytest.raises(NotAllowed, match="Sign up"):
        make_club(make_guest())
    founded = [make_club(ann, open=True) for _ in range(10)]
    with pytest.raises(Refused, match="10 clubs"):
        make_club(ann)
    monkeypatch.setattr(members, "MOST_MEMBERS", 1)
    with pytest.raises(Refused, match="full"):
        members.join(founded[0], make_player())


def test_members_names_differ_on_every_path(club):
    guest = make_guest("Thabo")
    members.join(club, guest, club.invitation)
    with pytest.raises(Refused, match="has that name"):
        members.join(club, make_guest("THABO"), club.invitation)
    with pytest.raises(ValidationError, match="your clubs"):
        clean_nickname("ben", guest)
    members.join(club, make_player("thabo"), club.invitation)
    assert Player.objects.get(pk=guest.pk).name == "Thabo 2"


def test_a_guest_who_is_a_member_is_never_cleared(club):
    member, former = make_guest("Stays"), make_guest("Went")
    for guest in (member, former):
        members.join(club, guest, club.invitation)
        make_event(club, guest)
    members.leave(club, former)
    Player.objects.update(date_joined=timezone.now() - timedelta(days=400), seen_at=None)
    clear_guests()
    assert list(Player.objects.filter(is_guest=True)) == [member]


def test_only_the_founder_or_staff_unmake_or_remove_an_organiser(club, ann, ben, cat):
    members.make_organiser(club.member(ben), ann)
    members.make_organiser(club.member(cat), ben)
    for act in (members.unmake_organiser, members.remove):
        with pytest.raises(NotAllowed):
            act(club.member(cat), ben)
    members.unmake_organiser(club.member(cat), ann)
    members.unmake_organiser(club.member(ben), staff("change_club"))
    assert organisers(club) == {ann}
    with pytest.raises(Refused, match="signed up"):
        members.make_organiser(members.join(club, make_guest("Sam"), club.invitation), ann)


def test_someone_removed_cannot_rejoin_until_allowed_even_by_logging_in(club, ann):
    guest, account = make_guest("Sam"), make_player()
    event = make_event(club, guest)
    members.remove(club.member(guest), ann)
    merge_guest(guest, account)
    with pytest.raises(Refused, match="removed"):
        members.join(club, account, club.invitation)
    assert event.entrants.get().withdrawn
    members.allow_back(club.members.get(player=account), ann)
    assert members.join(club, account, club.invitation)


@pytest.mark.parametrize("goes", [members.leave_every_club, ban, delete_account])
def test_the_longest_standing_account_takes_over_and_with_none_the_club_is_archived(ann, ben, cat, goes):
    club = make_club(ann, make_guest("Early"), ben, cat)
    event = make_event(club, weekly=True)
    goes(ann)
    assert organisers(club) == {ben}
    goes(cat)
    goes(ben)
    club.refresh_from_db()
    assert club.archived_at
    assert [(night.pk, night.state) for night in club.events.all()] == [(event.pk, "cancelled")]


def test_results_of_those_who_have_gone_stay_and_win_no_new_trophy(client, club, ann, ben):
    won = play_event(started([ann, ben], club, games=1), in_order(ben, ann))
    unfinished = started([ann, ben], club, games=1)
    play_table(tables_in_play(unfinished)[0], in_order(ben, ann))
    assert [section["event"] for section in export(ben)["events"]] == ["Card night"] * 2
    delete_account(ben)
    assert sweep(unfinished).state == "finished"
    assert [trophy.event for trophy in club.trophies.all()] == [won]
    client.force_login(ann)
    assert [row["player"] for row in read_csv(client.get(f"/events/{won.pk}/standings.csv"))] == [
        "Deleted player",
        "Ann",
    ]


def test_a_guest_who_logs_in_keeps_their_membership_and_results(club, ann):
    guest, account = make_guest("Sam"), make_player()
    event = play_event(started([ann, guest], club, games=1), in_order(guest, ann))
    live_event = started([ann, guest], club, games=1)
    merge_guest(guest, account)
    assert club.member(account)
    assert not club.member(guest)
    assert ranks(event) == {account.pk: 1, ann.pk: 2}
    assert club.trophies.get().player == account
    assert ranks(play_event(live_event, in_order(ann, account))) == {ann.pk: 1, account.pk: 2}


def test_if_guest_and_account_both_played_the_accounts_result_stands(client, club, ann, ben):
    guest = make_guest("Sam")
    event = play_event(started([ann, ben, guest], club, games=1), in_order(guest, ann, ben))
    merge_guest(guest, ben)
    client.force_login(ben)
    rows = read_csv(client.get(f"/events/{event.pk}/standings.csv"))
    assert [(row["rank"], row["player"]) for row in rows] == [("1", "Ann"), ("2", "Ben"), ("", "Sam")]
    assert club.trophies.get().player == ann
    assert [line.player_id for line in standings.of_season(club.seasons.last())] == [ann.pk, ben.pk]


def test_an_organiser_hands_a_lost_guests_results_to_their_new_membership(club, ann, ben):
    old, new = make_guest("Sam"), make_guest("Sam again")
    event = play_event(started([ann, old], club, games=1), in_order(old, ann))
    coming = make_event(club, old, new)
    with pytest.raises(Refused, match="Only a guest"):
        handover.hand_over(club.member(ben), club.member(new), ann)
    handover.hand_over(club.member(old), club.member(new), ann)
    assert (ranks(event)[new.pk], club.trophies.get().player, coming.entrants.get().player) == (1, new, new)
    assert not club.member(old)
    assert clean_nickname("Sam", new) == "Sam"


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        (" Cafe\u0301\u00a0 Eights\r\n", "Café Eights"),
        ("A\u202eB\x00\u200b", "AB"),
        (" \t", ""),
        ("é" * 60, "é" * 60),
    ],
)
def test_titles_are_stored_as_they_were_meant(typed, stored):
    assert clean_words(typed) == stored


@pytest.mark.parametrize("typed", ["a" * 61, "a" + "\u0301\u0316" * 20_000])
def test_a_long_title_is_refused(typed):
    with pytest.raises(ValidationError, match="at most 60"):
        clean_words(typed)
