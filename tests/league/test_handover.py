"""One person under two names."""

from importlib import import_module

import pytest
from django.apps import apps

from games.league.events import entries
from games.league.membership import handover, members
from games.league.models import SeasonLine
from games.league.points import results, standings, tally
from games.models import Note, Participant
from games.players.guests import merge_guest
from tests.factories import make_guest, make_player
from tests.support.league import in_order, play_event, play_game, read_csv, started
from tests.support.seasons import finish_season

pytestmark = pytest.mark.django_db


def table_of(event):
    return [(line.rank, line.player_id, line.totals.points) for line in standings.of_event(event)]


def split_night(club, ann, ben, old, make_new):
    """The old name scores 6 in game 1, and the new one 12 in game 2. Ann has 12 and 0, and Ben 0 and 6."""
    event = started([ann, ben, old], club, games=2)
    entries.withdraw(event, old)
    entries.enter(event, new := make_new(), club.invitation)
    play_game(event, in_order(ann, old, ben))
    return play_event(event, in_order(new, ben, ann)), new


def hand_over(club, old, new):
    handover.hand_over(club.members.get(player=old), club.member(new), club.founder)


@pytest.mark.parametrize("logs_in", [False, True])
def test_two_lines_join_and_the_season_and_trophies_follow(client, club, ann, ben, logs_in):
    old = make_guest("Sam")
    event, new = split_night(club, ann, ben, old, make_player if logs_in else lambda: make_guest("Sam B"))
    season = finish_season(club)
    merge_guest(old, new) if logs_in else hand_over(club, old, new)
    assert table_of(event) == [(1, new.pk, 18), (2, ann.pk, 12), (3, ben.pk, 6)]
    assert [(line.player, line.points) for line in standings.of_season(season)][:2] == [(new, 90), (ann, 60)]
    assert [trophy.player for trophy in club.trophies.all()] == [new, new]
    assert Participant.objects.filter(player=new).count() == 1 + logs_in
    client.force_login(ann)
    for file in ("games", "standings"):
        names = {row["player"] for row in read_csv(client.get(f"/events/{event.pk}/{file}.csv"))}
        assert names == {"Ann", "Ben", new.name}
    assert "Sam<" not in client.get(f"/events/{event.pk}/games/?game=1").text


def test_a_hand_over_in_mid_event_keeps_the_new_name_in_though_the_old_was_removed(club, ann, ben):
    old, new = make_guest("Sam"), make_guest("Sam B")
    event = started([ann, ben, old], club)
    entries.withdraw(event, old)
    entries.enter(event, new, club.invitation)
    play_game(event, in_order(ann, old, ben))
    entries.remove(event.entrants.get(player=old), ann)
    hand_over(club, old, new)
    assert table_of(play_event(event, in_order(new, ben, ann)))[0] == (1, new.pk, 30)
    assert sorted(note.player_id for note in Note.objects.all()) == [old.pk, new.pk]


def test_a_clash_handed_back_leaves_one_line_ranked(club, ann):
    old, new = make_guest("Sam"), make_guest("Sam B")
    event = play_event(started([ann, old, new], club, games=1), in_order(old, ann, new))
    hand_over(club, old, new)
    assert table_of(event) == [(1, ann.pk, 6), (2, new.pk, 0), (None, old.pk, 12)]
    members.join(club, old, club.invitation)
    hand_over(club, new, old)
    assert table_of(event) == [(1, old.pk, 12), (2, ann.pk, 6), (None, new.pk, 0)]
    assert club.trophies.get().player == old


def test_the_form_says_what_will_change_and_does_only_that(client, club, ann, ben):
    old = make_guest("Sam")
    event, new = split_night(club, ann, ben, old, lambda: make_guest("Sam B"))
    path, to = f"/clubs/{club.slug}/members/{club.member(old).pk}/hand-over/", club.member(new).pk
    client.force_login(ann)
    page = client.post(path, {"to": to, "shown": ""})
    assert "6 and 12 points join, to make 18 on one line" in page.text
    play_event(started([ann, old, new], club, games=1), in_order(old, ann, new))
    page = client.post(path, {"to": to, "shown": page.context["fingerprint"]})
    assert "Both sat in game 1" in page.text
    assert club.member(old)
    client.post(path, {"to": to, "shown": client.get(path, {"to": to}).context["fingerprint"]})
    assert table_of(event)[0] == (1, new.pk, 18)


def test_an_organiser_finds_a_guest_who_has_left(client, club, ann, ben):
    guest = make_guest("Sam")
    play_event(started([ann, guest], club, games=1))
    members.leave(club, guest)
    for viewer in (ann, ben):
        client.force_login(viewer)
        assert ("Sam" in client.get(f"/clubs/{club.slug}/members/").text) == (viewer == ann)


def split_as_the_earlier_release_did(club, event, old, new):
    joined = min(club.member(old).joined_at, club.member(new).joined_at)
    club.members.filter(player=new).update(joined_at=joined)
    club.member(old).delete()
    event.entrants.filter(player=old).update(unranked=True, withdrawn=True)
    club.seasons.update(counted_events=None)
    SeasonLine.objects.all().delete()


def migrate():
    import_module("games.league.migrations.0004_join_split_lines").join_lines(apps, None)
    tally.after_migrating()


def test_an_upgrade_joins_lines_that_were_split_without_a_clash(club, ann, ben):
    old = make_guest("Sam")
    event, new = split_night(club, ann, ben, old, lambda: make_guest("Sam B"))
    season = finish_season(club)
    split_as_the_earlier_release_did(club, event, old, new)
    migrate()
    assert table_of(event) == [(1, new.pk, 18), (2, ann.pk, 12), (3, ben.pk, 6)]
    assert (standings.of_season(season)[0].points, season.trophies.get().player) == (90, new)
    assert event.trophies.get().player == new


@pytest.mark.parametrize("upgrading", [False, True])
@pytest.mark.parametrize("moved", [False, True])
def test_a_lost_browsers_seat_is_a_clash_only_if_it_moved(club, ann, ben, upgrading, moved):
    old = make_guest("Sam")
    event = started([ann, ben, old], club, games=2)
    entries.enter(event, new := make_guest("Sam B"), club.invitation)
    play_game(event, in_order(ann, old, ben))
    play_event(event, in_order(new, ben, ann, old))
    match = event.tables.last().match
    match.participants.filter(player=old).update(absent=True)
    moves = match.entries.filter(kind="move", seat=match.participants.get(player=old).seat)
    moves.update(actor="player" if moved else "clock")
    results.record(match)
    if upgrading:
        split_as_the_earlier_release_did(club, event, old, new)
        migrate()
    else:
        hand_over(club, old, new)
    assert event.entrants.get(player=new).totals == ((12, 1, 1, 10, 0) if moved else (18, 1, 2, 30, 0))
    assert len(table_of(event)) == 3 + moved


def test_an_upgrade_gives_a_clashing_line_to_no_latecomer(club, ann, ben):
    old = make_guest("Sam")
    members.join(club, old, club.invitation)
    new = make_guest("Sam B")
    event, _ = split_night(club, ann, new, old, lambda: ben)
    split_as_the_earlier_release_did(club, event, old, new)
    before = table_of(event)
    migrate()
    assert table_of(event) == before


def test_an_upgrade_that_cannot_tell_whose_a_line_was_lets_an_organiser_say(club, ann, ben, cat):
    old = make_guest("Sam")
    event, _ = split_night(club, ann, ben, old, lambda: cat)
    split_as_the_earlier_release_did(club, event, old, cat)
    migrate()
    assert table_of(event)[-1] == (None, old.pk, 6)
    hand_over(club, old, cat)
    assert table_of(event)[0] == (1, cat.pk, 18)


def test_a_trophy_that_a_void_took_comes_back_under_the_new_name(club, ann, ben):
    guest = make_guest("Sam")
    event = play_event(started([ann, guest], club, games=1), in_order(guest, ann))
    results.void(event.tables.get(), ann, "A mistake")
    members.leave(club, guest)
    merge_guest(guest, account := make_player())
    results.restore(event.tables.get(), ann)
    assert club.trophies.get().player == account
