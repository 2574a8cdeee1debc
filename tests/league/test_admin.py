from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.utils import timezone

from games.league.models import Club
from tests.support.league import in_order, make_event, play_game, seated, started, sweep
from tests.support.results import staff

pytestmark = pytest.mark.django_db

LISTS = ("club", "member", "season", "event", "entrant", "eventtable")


@pytest.fixture
def desk(client):
    client.force_login(staff("change_club"))
    return client


def act(desk, action, row, **more):
    data = {"action": action, "_selected_action": row.pk, "confirmed": "yes"} | more
    return desk.post(f"/admin/league/{row._meta.model_name}/", data, follow=True)


def test_staff_run_a_night(desk, club, ann, ben, cat):
    event = make_event(club, ann, ben, cat, games=1)
    act(desk, "add_a_game", event)
    act(desk, "remove_from_the_event", event.entrants.get(player=cat))
    act(desk, "start_now", event)
    assert (seated(sweep(event)), event.games) == ([{ann, ben}], 2)
    assert "Stop it instead" in act(desk, "cancel_this_night", event).text
    act(desk, "stop_early", event)
    assert play_game(event, in_order(ann, ben)).state == "finished"
    table = f"/admin/league/eventtable/{event.tables.get().pk}/change/"
    desk.post(table, {"void_reason": "Collusion"})
    assert not club.trophies.exists()
    desk.post(table, {"void_reason": ""})
    assert club.trophies.get().player == ann
    for name in LISTS:
        for search in ("", str(event.pk), club.slug):
            assert desk.get(f"/admin/league/{name}/", {"q": search}).status_code == 200


def test_staff_change_stop_and_restart_the_cup(desk):
    club = Club.objects.get(of_the_site=True)
    night, day = club.events.get(), timezone.localdate() + timedelta(days=2)
    fields = {
        "name": "Sunday Cup",
        "starts_at_0": day,
        "starts_at_1": "15:00",
        "every_week": "on",
        "format": "league",
        "open_to": "members",
        "top": 8,
        "timer": 30,
        "games": 4,
        "seats": 3,
        "cap": 10,
    }
    path = f"/admin/league/event/{night.pk}/change/"
    assert desk.get(path).status_code == 200
    assert "That time has passed" in desk.post(path, fields | {"starts_at_0": "2020-01-01"}, follow=True).text
    desk.post(path, fields)
    assert club.series.values_list("name", "night", "games").get() == ("Sunday Cup", day, 4)
    act(desk, "cancel_all_nights", night)
    assert not club.series.exists()
    desk.post("/admin/league/event/add/", fields | {"club": club.pk, "game": "classic"})
    assert club.series.get().rules.preset == "classic"


def test_staff_edit_a_club_its_members_and_its_season(desk, club, ben):
    desk.post(f"/admin/league/club/{club.pk}/change/", {"name": " Glenwood  Eights", "open": "on"})
    assert Club.objects.values_list("name", "open").get(pk=club.pk) == ("Glenwood Eights", True)
    act(desk, "make_organiser", club.member(ben))
    assert club.run_by(ben)
    season = club.seasons.get()
    fields = {"name": "Summer", "first_day": season.first_day, "last_day": season.last_day, "best": 5}
    desk.post(f"/admin/league/season/{season.pk}/change/", fields)
    assert club.seasons.get().best == 5


def test_other_staff_see_none_of_it(client):
    client.force_login(staff("void_match"))
    assert {client.get(f"/admin/league/{name}/").status_code for name in LISTS} == {403}


def save(desk, row, **changes):
    """Send its form as it is shown, but for these changes."""
    path = f"/admin/league/{row._meta.model_name}/{row.pk}/change/"
    shown = {name: value for name, value in desk.get(path).context["adminform"].form.initial.items() if value}
    if "starts_at" in shown:
        start = timezone.localtime(row.starts_at)
        shown |= {"starts_at_0": start.date(), "starts_at_1": f"{start:%H:%M:%S}"}
    page = desk.post(path, shown | changes, follow=True)
    row.refresh_from_db()
    return page


def test_staff_can_rename_an_event_and_a_season_that_are_over(desk, club, ann, ben):
    event = play_game(started([ann, ben], club, games=1))
    club.seasons.update(due_at=None)
    for row in (event, club.seasons.first()):
        save(desk, row, name="Polite")
        assert row.name == "Polite"


def test_staff_can_take_down_the_place_and_note_of_an_event_that_has_started(desk, club, ann, ben):
    event = make_event(club, ann, ben, place="Rude hall", note="Rude words")
    save(desk, event, place="Rude street")
    act(desk, "start_now", event)
    assert "Rude hall" in desk.get(sweep(event).get_absolute_url()).text
    assert "already started" in save(desk, event, note="", games=5).text
    save(desk, event, place="", note="")
    assert (event.place, event.note, event.games) == ("", "", 3)
    assert "Rude" not in desk.get(event.get_absolute_url()).text


def test_the_staffs_log_keeps_no_name_that_deleting_an_account_would_miss(desk, club, cat):
    act(desk, "remove_from_the_event", make_event(club, cat).entrants.get())
    act(desk, "remove_from_the_club", club.member(cat))
    logged = list(LogEntry.objects.values_list("object_repr", "change_message"))
    assert len(logged) == 2
    assert "Cat" not in str(logged)
