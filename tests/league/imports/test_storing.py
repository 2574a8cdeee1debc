"""Storing, replacing and undoing, with whatever else happens in between."""

import io
import sys
from datetime import date, timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts.models import Player
from games.league.imports import staging, storing
from games.league.membership import handover, members, undoing
from games.league.models import Entrant, Event, EventSeat, Handover, Import, Season
from games.league.points import race, results, seasons, standings
from games.players.deletion import delete_account
from games.refusals import Refused
from tests.factories import make_guest
from tests.support.imports import DAY, bring_night, bring_table, one_table, text_of

pytestmark = pytest.mark.django_db


def table_of(event):
    return [(Player.objects.get(pk=pk).name, line.points) for _, pk, line in standings.of_event(event)]


def lines_of(season):
    return [(line.player.name, line.points, line.carried) for line in standings.of_season(season)]


def names_in(club):
    return sorted(member.player.name for member in club.members.all())


def holders(club):
    return sorted((trophy.player.name, str(trophy)) for trophy in club.trophies.all())


def counts():
    models = (Player, Event, Entrant, EventSeat, Season)
    return [model._base_manager.count() for model in models]


def test_the_command_makes_a_finished_night_in_a_finished_season(club, tmp_path):
    file, out = tmp_path / "night.csv", io.StringIO()
    file.write_bytes(text_of().replace("Ann", "ANN").replace("2,1,Zoë", "2,1,zoë").encode("cp1252"))
    call_command("import_results", club.slug, file, date="2019-03-08", stdout=out)
    event = club.events.get()
    assert out.getvalue().splitlines()[-1] == event.get_absolute_url()
    assert (event.state, event.in_hall, event.day, event.seated) == ("finished", True, DAY, 2)
    assert table_of(event) == [("Ann", 24), ("Cat", 16), ("Ben", 8), ("Zoë", 3), ("René", 3)]
    assert [points for _, points, _ in lines_of(seasons.holding(club, DAY))] == [120, 80, 40, 15, 15]
    assert holders(club) == [("Ann", "Friday cards"), ("Ann", "January to March 2019")]
    assert names_in(club) == ["Ann", "Ben", "Cat", "René", "Zoë"]
    staged = list(event.entrants.order_by("pk").values())
    results.add_up([entrant["id"] for entrant in staged])
    assert list(event.entrants.order_by("pk").values()) == staged


@pytest.mark.parametrize(
    ("name", "day", "fault"),
    [
        ("=1+1", "2019-03-08", "Row 3: “=1"),
        ("Dee", "2999-01-01", "not come"),
        ("Dee", "8/3/19", "not a date"),
    ],
)
def test_a_fault_stores_nothing(club, tmp_path, name, day, fault):
    (file := tmp_path / "night.csv").write_text(one_table("Eve", name))
    before = counts()
    with pytest.raises(CommandError, match=fault):
        call_command("import_results", club.slug, file, date=day)
    assert counts() == before


def test_replacing_keeps_the_address_and_each_undo_goes_back_a_step(club, ann):
    before = counts()
    first, second = (
        bring_night(club, one_table("Dee", "Ann")),
        bring_night(club, one_table("Ben", "Eve", "Dee")),
    )
    event = club.events.get()
    assert first.event == second.event == event
    assert table_of(event) == [("Ben", 12), ("Eve", 6), ("Dee", 0)]
    assert {name for name, _ in holders(club)} == {"Ben"}
    with pytest.raises(Refused, match="later one first"):
        storing.undo(first, ann)
    for _ in range(2):
        storing.undo(second, ann)
        assert table_of(event) == [("Dee", 12), ("Ann", 0)]
    assert ({name for name, _ in holders(club)}, names_in(club)) == ({"Dee"}, ["Ann", "Ben", "Cat", "Dee"])
    storing.undo(first, ann)
    assert (counts(), holders(club), club.member_count) == (before, [], 3)


def test_a_name_stays_listed_until_no_import_needs_it(club, ann):
    first = bring_night(club, one_table("Dee", "Ann"))
    second = bring_night(club, one_table("Dee", "Ben"), DAY + timedelta(days=7))
    storing.undo(first, ann)
    assert lines_of(seasons.holding(club, DAY)) == [("Dee", 120, 0), ("Ben", 0, 0)]
    storing.undo(second, ann)
    assert (names_in(club), seasons.holding(club, DAY)) == (["Ann", "Ben", "Cat"], None)


def test_replaced_results_follow_a_hand_over_and_a_deletion(club, ann, ben, cat):
    season = seasons.add_past(club, ann, "2015", date(2015, 1, 1), date(2015, 12, 31))
    event = bring_night(club, one_table("Dee", "Ben")).event
    bring_table(season, Dee=9, Ben=4)
    replacements = bring_night(club, one_table("Ann", "Cat")), bring_table(season, Ann=1)
    handover.hand_over(club.members.get(player__nickname="Dee"), club.member(cat), ann)
    delete_account(ben)
    for record in replacements:
        storing.undo(record, ann)
    assert table_of(event) == [("Cat", 12), ("Deleted player", 0)]
    assert lines_of(season) == [("Cat", 9, 9), ("Deleted player", 4, 4)]
    assert {name for name, _ in holders(club)} == {"Cat"}


def test_a_hand_over_can_be_undone_after_its_night_was_replaced(club, ann, cat):
    event = bring_night(club, one_table("Dee", "Ben")).event
    handover.hand_over(club.members.get(player__nickname="Dee"), club.member(cat), ann)
    again = bring_night(club, one_table("Ann", "Ben"))
    undoing.undo(Handover.objects.get(), ann)
    assert table_of(event) == [("Ann", 12), ("Ben", 0)]
    storing.undo(again, ann)
    assert table_of(event) == [("Dee", 12), ("Ben", 0)]


def test_a_dump_keeps_replaced_results(club, monkeypatch):
    # It writes on a connection of its own, which this test's transaction would block.
    monkeypatch.setattr("durban_league.data.secret_key.record", lambda: None)
    bring_night(club)
    call_command("dumpdata", "league.event", stdout=(out := io.StringIO()))
    assert '"hidden": true' in out.getvalue()


def test_a_void_goes_and_returns_with_its_table_and_an_adjustment_stays(club, ann, ben):
    event = bring_night(club).event
    results.void(event.tables.last(), ann, "A misdeal")
    event.adjustments.create(player=ben, points=5, by=ann, reason="Set out the chairs")
    again = bring_night(club)
    assert dict(table_of(event))["Ben"] == 8 + 5
    storing.undo(again, ann)
    assert dict(table_of(event))["Ben"] == 0 + 5


def test_someone_who_was_removed_gets_their_results_but_no_membership_or_trophy(club, ann, ben):
    members.remove(club.member(ben), ann)
    assert table_of(bring_night(club, one_table("Ben", "Ann")).event) == [("Ben", 12), ("Ann", 0)]
    assert (club.member(ben), club.members.count(), holders(club)) == (None, 3, [])


def test_a_namesake_who_joins_during_staging_stops_the_import(club, monkeypatch):
    dee, stage = make_guest("Dee"), staging.add_night
    before = counts()
    monkeypatch.setattr(staging, "add_night", lambda *args: members.admit(club, dee) and stage(*args))
    with pytest.raises(Refused, match="members changed"):
        bring_night(club, one_table("Dee", "Ann"))
    assert counts() == before


def test_what_a_kill_leaves_is_out_of_sight_until_a_chore_deletes_it(club, client, ann, monkeypatch):
    before = counts()
    monkeypatch.setattr(storing, "_swap", lambda *events: sys.exit())
    with pytest.raises(SystemExit):
        bring_night(club)
    client.force_login(ann)
    assert client.get(Event.with_hidden.get(hidden=True).get_absolute_url()).status_code == 404
    assert (club.events.count(), names_in(club)) == (0, ["Ann", "Ben", "Cat"])
    staging.clear_leftovers()
    assert counts() != before
    Import.objects.update(at=timezone.now() - staging.ABANDONED_AFTER * 2)
    staging.clear_leftovers()
    assert counts() == before


def test_carried_points_go_on_top_of_events_and_start_the_chart(club, client, ann):
    today = club.day_of(timezone.now())
    bring_night(club, one_table("Ann", "Ben"), today)
    season = seasons.holding(club, today)
    bring_table(season, Ann=5, Dee=50)
    bring_table(season, ben=240)
    assert lines_of(season) == [("Ben", 240, 240), ("Ann", 120, 0)]
    assert race.race(season, list(standings.of_season(season))) == ["0,0.0 300,0.0", "0,100.0 300,50.0"]
    client.force_login(ann)
    assert "240 carried in" in client.get(season.get_absolute_url()).text


def test_a_past_season_has_its_champion_and_can_be_renamed_and_redated(club, client, ann):
    client.force_login(ann)
    days = {"first_day": "2012-02-01", "last_day": "2012-11-30"}
    path = client.post(f"/clubs/{club.slug}/seasons/add-past/", {"name": "Old", **days}).url
    season = club.seasons.get(name="Old")
    bring_table(season, Dee=300, Ann=200)
    client.post(f"{path}edit/", days | {"name": "2012", "last_day": "2012-12-31"})
    trophy = club.trophies.get()
    assert (trophy.player.name, str(trophy), trophy.day) == ("Dee", "2012", date(2012, 12, 31))
    assert "is champion" in client.get(path).text
    assert "Won by" in client.get(f"/clubs/{club.slug}/history/").text
    assert (
        "before today" in client.post(f"{path}edit/", days | {"name": "2012", "last_day": "2999-01-01"}).text
    )
