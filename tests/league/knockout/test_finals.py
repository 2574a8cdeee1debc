"""A season's "Hold a final"."""

from datetime import time, timedelta

import pytest
from django.utils import timezone

from games.league.events import entries, schedule, states
from games.league.membership import members
from games.league.models import CarriedPoints, Event
from games.league.notifying import event_message
from games.league.points import tally
from tests.factories import make_player
from tests.support.corrections import client_of, notes_of
from tests.support.league import in_order, make_event, play_event, sweep
from tests.support.seasons import finish_season

pytestmark = pytest.mark.django_db


def season_with(club, *points):
    """Its table has a new member with each of these. Returns it, and them."""
    season, players = club.seasons.get(), [make_player() for _ in points]
    for player, own in zip(players, points, strict=True):
        members.join(club, player, club.invitation)
        CarriedPoints.objects.create(season=season, player=player, points=own)
    tally.season(season)
    return season, players


def hold(season, by=None):
    return client_of(by or season.club.founder).post(f"/seasons/{season.pk}/final/", follow=True)


def entered(event):
    return {entrant.player for entrant in event.entrants.all()}


def test_one_tap_enters_and_tells_the_top_eight_and_a_second_adds_nothing(club, ann, ben):
    season, players = season_with(club, *range(100, 0, -10))
    assert "Hold a final" in client_of(ann).get(season.get_absolute_url()).text
    assert "Hold a final" not in client_of(ben).get(season.get_absolute_url()).text
    club.members.filter(player=ben).update(organiser=True)
    pages = [hold(season), hold(season), hold(season, ben)]
    final = club.events.get()
    assert {page.request["PATH_INFO"] for page in pages} == {final.get_absolute_url()}
    assert (final.format, final.name, final.in_hall) == ("knockout", f"{season.name} final", False)
    assert entered(final) == set(players[:8])
    assert [len(notes_of(player)) for player in players] == [1] * 8 + [0] * 2
    assert event_message(f"{final.pk}:entered", players[0]).title == f"You are in {final.name}"
    page = client_of(ann).get(season.get_absolute_url()).text
    assert final.get_absolute_url() in page
    assert "Hold a final" not in page


def test_those_level_with_the_eighth_are_in_and_those_who_have_gone_make_room(club):
    season, players = season_with(club, 99, 90, 80, 70, 60, 50, 40, 30, 20, 20, 10)
    members.leave(club, players[0])
    hold(season)
    assert entered(club.events.get()) == set(players[1:10])


def test_its_field_follows_the_table_until_it_starts(club, ann):
    season, players = season_with(club, *range(110, 0, -10))
    hold(season)
    final = season.finals.get()
    entries.withdraw(final, players[0])
    season.carried.filter(player=players[9]).update(points=200)
    tally.season(season)
    tally.season(season)
    assert entered(final) == {*players[:7], players[9]}
    assert final.entrants.get(withdrawn=True).player == players[0]
    [qualified], [_, overtaken] = notes_of(players[9]), sorted(notes_of(players[7]), reverse=True)
    assert "You have qualified" in qualified
    assert "no longer qualify" in overtaken

    members.leave(club, players[1])
    assert players[7] in entered(final)

    before = entered(final)
    states.start_now(final, ann)
    season.carried.filter(player=players[10]).update(points=300)
    tally.season(season)
    assert entered(final) == before


def test_it_takes_two(club, ann):
    season, _ = season_with(club, 10)
    assert "Hold a final" not in client_of(ann).get(season.get_absolute_url()).text
    assert "A final takes two members" in hold(season).text
    assert not club.events.exists()


def test_it_is_played_as_the_club_usually_plays_on_a_free_evening(club):
    season, _ = season_with(club, 20, 10)
    season.name = "x" * 60
    season.save()
    start = club.moment(timezone.localdate() + timedelta(days=3), time(18, 30))
    make_event(club, starts_at=start, weekly=True, in_hall=True, place="The library")
    hold(season)
    final = season.finals.get()
    assert (final.starts_at, final.in_hall, final.place) == (start + timedelta(days=1), True, "The library")
    assert (len(final.name), final.series) == (60, None)


@pytest.mark.parametrize(("listed", "in_hall"), [(1, False), (2, True)])
def test_it_is_in_a_hall_if_most_finalists_have_no_phone(club, listed, in_hall):
    season, players = season_with(club, 30, 20, 10)
    club.members.filter(player__in=players[:listed]).update(listed=True)
    warned = "online they would be out" in hold(season).text
    assert (season.finals.get().in_hall, warned) == (in_hall, not in_hall)


def test_widening_it_offers_to_enter_those_who_now_qualify(club, ann):
    season, players = season_with(club, *range(100, 0, -10))
    hold(season)
    client, path = client_of(ann), f"{season.finals.get().get_absolute_url()}edit/"
    form = client.get(path).context["form"]
    sent = {field.name: field.value() for field in form if field.value() is not None}
    page = client.post(path, sent | {"top": 9}, follow=True)
    assert page.request["PATH_INFO"].endswith("/enter-members/")
    assert [f'name="player" value="{one.pk}"' in page.text for one in players[8:]] == [True, False]


def test_a_cancelled_final_can_be_held_again(club, ann):
    season, _ = season_with(club, 20, 10)
    hold(season)
    schedule.cancel(season.finals.get(), ann)
    hold(season)
    assert sorted(season.finals.values_list("state", flat=True)) == ["cancelled", "scheduled"]


def test_a_finished_season_seeds_its_final_and_then_names_its_winner(club, ann):
    _, players = season_with(club, 10, 20, 30)
    season = finish_season(club)
    hold(season)
    final = Event.objects.get(held_for=season)
    for player in players:
        player.seen_at = timezone.now()
        player.save(update_fields=["seen_at"])
    states.start_now(final, ann)
    play_event(sweep(final), in_order(*players))
    assert [entrant.player for entrant in final.entrants.order_by("seed")] == players[::-1]
    assert f"Won by <bdi>{players[0].name}</bdi>" in client_of(ann).get(season.get_absolute_url()).text
