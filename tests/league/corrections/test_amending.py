"""Corrections, voids and adjustments, and undoing them."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games import live
from games.league.corrections import sitters
from games.league.membership import members
from games.league.models import Adjustment, Correction, Entrant, EventSeat, EventTable, SeasonLine, Trophy
from games.league.points import results, standings, tally
from games.models import Match, Participant
from games.players.guests import clear_guests
from tests.factories import make_guest
from tests.support.corrections import client_of, correct, notes_of, points, send
from tests.support.hall import seated_in_a_hall
from tests.support.league import in_order, make_club, play_event, read_csv, started, sweep
from tests.support.results import staff

pytestmark = pytest.mark.django_db


@pytest.fixture
def event(club, ben, cat):
    """Over, and won by Ben."""
    event = seated_in_a_hall([ben, cat], club, games=1)
    send(ben, event.tables.get(), Ben=0, Cat=30)
    return sweep(event)


@pytest.fixture
def season(event, club):
    season = club.seasons.get(first_day__lte=event.day, last_day__gte=event.day)
    season.due_at = None
    season.save()
    tally.season(season)
    return season


def everything():
    rows = [list(model.objects.order_by("pk").values()) for model in (EventTable, EventSeat, Entrant)]
    lines = list(SeasonLine.objects.order_by("position").values_list("player", "rank", "points", "results"))
    return rows, lines, set(Trophy.objects.values_list("player", "event", "season", "day"))


def adjust(by, contest, player, number, reason="Late"):
    fields = {
        "player": player.pk,
        "change": "add" if number > 0 else "take",
        "points": number,
        "reason": reason,
    }
    path = reverse(f"{contest._meta.model_name}_adjust", args=[contest.pk])
    return client_of(by).post(path, fields, follow=True)


def undo(by, contest, amendment):
    path = reverse(f"{contest._meta.model_name}_undo", args=[contest.pk])
    return client_of(by).post(path, {amendment._meta.model_name: amendment.pk}, follow=True)


def season_points(season):
    return {line.player.name: line.points for line in standings.of_season(season)}


def test_a_correction_moves_the_trophies_and_undoing_it_restores_everything(
    event, season, club, ann, ben, cat
):
    before = everything()
    correct(ann, event.tables.get(), Ben=30, Cat=0, more={"reason": "<b>Wrong way round"})
    assert season_points(season) == {"Cat": 120, "Ben": 0}
    assert [trophy.player for trophy in club.trophies.all()] == [cat, cat]
    assert notes_of(ben) == ["Card night: the result of game 1, table 1 was corrected."]
    pages = [f"/events/{event.pk}/{page}/" for page in ("games", "standings", "corrections")]
    for path in (*pages, f"/seasons/{season.pk}/corrections/"):
        page = client_of(ben).get(path).text
        assert "&lt;b&gt;Wrong way round" in page
        assert "By <bdi>Ann</bdi>, <time" in page
    for _ in range(2):
        assert "Undone by <bdi>Ann" in undo(ann, event, Correction.objects.get()).text
        assert everything() == before


def test_a_tables_corrections_are_undone_from_the_latest_and_the_rest_in_any_order(event, season, ann, cat):
    before, table = everything(), event.tables.get()
    correct(ann, table, Ben=30, Cat=0)
    adjust(ann, event, cat, 3)
    correct(ann, table, "place", Ben=1, Cat=1)
    results.void(table, ann, "A misdeal")
    assert correct(ann, table, Ben=1, Cat=2).status_code == 409
    first, second, void = Correction.objects.order_by("pk")
    assert "Undo the later correction first" in undo(ann, event, first).text
    undo(ann, event, second)
    assert "A misdeal" in undo(ann, event, void).text
    assert points(event) == {"Ben": 0, "Cat": 15}
    undo(ann, event, first)
    undo(ann, event, Adjustment.objects.get())
    assert everything() == before


def test_a_stale_or_unexplained_correction_is_refused_and_keeps_what_was_typed(event, ann):
    table = event.tables.get()
    shown = sitters.fingerprint(table)
    assert "Say why" in correct(ann, table, Ben=77, Cat=0, more={"reason": " "}).text
    correct(ann, table, Ben=5, Cat=5)
    page = correct(ann, table, Ben=77, Cat=0, more={"shown": shown}).text
    assert all(words in page for words in ("changed after you opened", "1st (5)", 'value="77"'))
    assert Correction.objects.count() == 1


def test_a_played_table_with_a_bot_and_a_leaver(club, ann, ben):
    event = play_event(started([ann, ben], club, games=1, bots=True, seats=3), in_order(ann, ben))
    table = event.tables.get()
    Participant.objects.filter(player=ben).update(left=True)
    results.record(table.match)
    before, played = everything(), list(Participant.objects.order_by("pk").values())
    still_out = {f"forfeit-{table.seats.get(entrant__player=ben).pk}": "on"}
    correct(ann, table, Ann=100, Ben=0, more=still_out)
    assert points(event) == {"Ann": 6, "Ben": 0}
    correct(ann, table, Ann=100, Ben=0)
    results.record(table.match)
    assert points(event) == {"Ann": 0, "Ben": 12}
    assert list(Participant.objects.order_by("pk").values()) == played
    assert ">corrected</a>" in client_of(ben).get(f"{table.match.room.get_absolute_url()}after/").text
    for correction in Correction.objects.order_by("-pk"):
        undo(ann, event, correction)
    assert everything() == before


def test_an_aborted_match_can_be_given_a_result_which_a_staff_void_takes_away(club, ann, ben):
    event = started([ann, ben], club, games=1)
    table = event.tables.get()
    assert correct(ann, table, Ann=0).status_code == 409
    live.abort(table.match)
    assert sweep(event).over
    correct(ann, table, "place", Ann=2, Ben=1)
    assert (points(event), club.trophies.get().player) == ({"Ann": 0, "Ben": 12}, ben)
    undo(ann, event, Correction.objects.get())
    assert standings.of_event(event) == []
    correct(ann, table, Ann=0)
    Match.objects.update(voided=True)
    results.record(table.match)
    assert standings.of_event(event) == []
    assert "Staff voided" in correct(ann, table, Ben=0).text


def test_an_events_points_are_clamped_for_the_season_and_a_seasons_are_not(event, season, ann, ben, cat):
    adjust(ann, event, ben, 5)
    adjust(ann, event, ben, 2)
    adjust(ann, event, cat, -4)
    assert "done already" in adjust(ann, event, cat, -4).text
    assert (points(event), season_points(season)) == ({"Ben": 19, "Cat": -4}, {"Ben": 120, "Cat": 0})
    adjust(ann, season, ben, -130)
    adjust(ann, season, ann, 7)
    assert season_points(season) == {"Ann": 7, "Cat": 0, "Ben": -10}
    assert season.trophies.get().player == ann
    assert notes_of(cat) == ["Card night: an organiser changed your points by -4."]
    client = client_of(cat)
    for contest, lowest in ((event, "-4"), (season, "-10")):
        assert read_csv(client.get(f"{contest.get_absolute_url()}standings.csv"))[-1]["points"] == lowest
        assert f"<b>{lowest}</b>" in client.get(contest.get_absolute_url()).text
    for adjustment in season.adjustments.all():
        undo(ann, season, adjustment)
    assert (season_points(season), season.trophies.get().player) == ({"Ben": 120, "Cat": 0}, ben)


def test_an_adjustment_needs_a_player_with_a_result_and_sensible_points(event, ann, ben):
    assert "Choose a player." in adjust(ann, event, ann, 3).text
    assert "from 1 to 999" in adjust(ann, event, ben, 1000).text
    assert "Say why" in adjust(ann, event, ben, 3, "").text
    assert not Adjustment.objects.exists()


def test_points_given_to_someone_with_no_result_cost_a_returning_winner_nothing(event, club, ann, ben, cat):
    members.leave(club, ben)
    club.trophies.all().delete()
    event.entrants.create(player=ann, points=50)
    members.join(club, ben, club.invitation)
    assert event.trophies.get().player == ben


def test_only_this_clubs_organisers_amend(event, season, ann, ben, cat):
    table, other = event.tables.get(), seated_in_a_hall(2, make_club())
    correct(ann, table, Ben=5, Cat=5)
    adjust(ann, season, cat, 3)
    correction, adjustment, before = Correction.objects.get(), Adjustment.objects.get(), everything()
    for player, status in ((ben, 403), (None, 404), (other.club.founder, 404)):
        answers = [
            correct(player, table, Ben=0),
            undo(player, event, correction),
            undo(player, season, adjustment),
        ]
        answers += [adjust(player, contest, ben, 3) for contest in (event, season)]
        assert {answer.status_code for answer in answers} == {status}
    assert "is gone" in undo(other.club.founder, other, correction).text
    assert everything() == before


def test_staff_can_take_down_a_rude_reason(event, ann, ben):
    results.void(event.tables.get(), ann, "Rude words")
    desk, path = client_of(staff("change_club")), "/admin/league/correction/"
    assert "Rude words" in desk.get(path).text
    desk.post(f"{path}{Correction.objects.get().pk}/change/", {"reason": "Removed"})
    for page in ("games", "corrections"):
        assert "Rude" not in client_of(ben).get(f"/events/{event.pk}/{page}/").text


def test_a_guest_who_left_with_only_an_adjustment_does_not_stop_the_clearing(club, season, ann):
    given, other = make_guest("Sam"), make_guest("Zed")
    members.join(club, given, club.invitation)
    adjust(ann, season, given, 3)
    members.leave(club, given)
    Player.objects.update(date_joined=timezone.now() - timedelta(days=400), seen_at=None)
    clear_guests()
    assert list(Player.objects.filter(pk__in=[given.pk, other.pk])) == [given]
