"""Forms and buttons on a page that was left open, and what people type into them."""

import html
import re
from datetime import date, time, timedelta
from zoneinfo import ZoneInfo

import icalendar
import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from games.league.events import entries, schedule, states
from games.league.membership import clubs, members
from games.league.membership.names import clean_words
from games.league.models import Club
from games.league.points import seasons
from games.league.typed import DayField, TimeField
from games.models import Note
from tests.factories import make_guest
from tests.support.league import make_club, make_event, play_game, started
from tests.support.results import staff

WEEK, DAY = timedelta(days=7), timedelta(days=1)
LONDON = ZoneInfo("Europe/London")


@pytest.fixture
def organiser(client, ann):
    client.force_login(ann)
    return client


def drawn(page):
    """All that a browser would send of the page's form."""
    return {field.name: "" if field.value() is None else field.value() for field in page.context["form"]}


def weekly(club, *entrants):
    start = club.moment(timezone.localdate() + WEEK, time(19))
    return make_event(club, *entrants, weekly=True, starts_at=start)


def following(event):
    schedule.cancel(event, event.club.founder)
    return event.club.events.get(state="scheduled")


@pytest.mark.parametrize(("change", "hour"), [({"name": "Eights"}, 19), ({"time": "8pm"}, 20)])
def test_all_nights_changes_only_what_was_changed(organiser, club, change, hour):
    event = weekly(club)
    path, day = f"/events/{event.pk}/edit/", event.day
    organiser.post(path, drawn(organiser.get(path)) | {"day": day + DAY, "cap": 9, "hand_size": 4})
    organiser.post(path, drawn(organiser.get(path)) | change | {"every_night": "true", "end_at": 2})
    night = following(event)
    assert (event.day, event.cap, event.rules.hand_size) == (day + DAY, 9, 4)
    assert (night.starts_at, night.name) == (club.moment(day + WEEK, time(hour)), event.name)
    assert (night.cap, night.rules.hand_size, night.rules.end_at) == (20, club.rules.hand_size, 2)


def test_an_events_form_keeps_what_someone_else_changed(organiser, club, ann, ben):
    event = weekly(club, ben)
    path, moved = f"/events/{event.pk}/edit/", event.starts_at + DAY
    page = organiser.get(path)
    assert 'name="shown"' in page.text
    schedule.edit(event, ann, moved, cap=9, games=5)
    assert "has changed: the time from" in Note.objects.get(player=ben).text
    refused = organiser.post(path, drawn(page) | {"name": "Eights", "cap": 30})
    assert "someone else changed “Time cap" in refused.text
    assert club.events.values_list("name", "cap").get() == ("Card night", 9)
    organiser.post(path, drawn(refused))
    assert club.events.values_list("name", "cap", "games", "starts_at").get() == ("Eights", 30, 5, moved)


def test_a_clubs_and_a_seasons_forms_do_too(organiser, ann):
    club = make_club(ann, open=True)
    season = club.seasons.get()
    forms = {
        path: drawn(organiser.get(path))
        for path in (f"/clubs/{club.slug}/settings/", f"/seasons/{season.pk}/edit/")
    }
    clubs.edit(club, ann, open=False)
    seasons.edit(season, ann, season.name, season.first_day, season.last_day, 5)
    for path, form in forms.items():
        assert "damaged" in organiser.post(path, form | {"shown": "[1"}).text
        organiser.post(path, form | {"name": "New"})
    assert Club.objects.values_list("name", "open").get(pk=club.pk) == ("New", False)
    assert club.seasons.values_list("name", "best").get() == ("New", 5)


def buttons(client, event):
    page = client.get(f"/events/{event.pk}/manage/").text
    found = re.findall(
        r'action="([^"]+)">\s*<input[^>]+>\s*<input type="hidden" name="shown" value="(\w+)', page
    )
    return {html.unescape(action): {"shown": shown} for action, shown in found}


def test_buttons_land_only_on_what_was_shown(organiser, club, ann, ben):
    event, playing = weekly(club), started([ann, ben], club)
    stale = buttons(organiser, event) | buttons(organiser, playing)
    assert len(stale) == 6
    schedule.edit(event, ann, event.starts_at + DAY)
    play_game(playing)
    before = list(club.events.values())
    for action, form in stale.items():
        assert "nothing was done" in organiser.post(action, form, follow=True).text
    assert list(club.events.values()) == before
    start = f"/events/{event.pk}/start/"
    organiser.post(start, buttons(organiser, event)[start])
    assert club.events.get(pk=event.pk).running


def clock_change(forward):
    days = (timezone.localdate() + ahead * DAY for ahead in range(1, 380))
    return next(
        day for day in days if day.month == (3 if forward else 10) and day.day > 24 and day.weekday() == 6
    )


@pytest.mark.parametrize(("forward", "first"), [(True, time(2, 30)), (False, time(1, 30))])
@pytest.mark.parametrize("zone", ["Europe/London", "Asia/Tokyo"])
def test_a_weekly_night_made_as_the_clocks_change_keeps_its_time(
    organiser, ann, forward, first, zone, monkeypatch
):
    monkeypatch.setattr(schedule, "FURTHEST", 400 * DAY)
    club, day = make_club(ann, time_zone="Europe/London"), clock_change(forward)
    organiser.post(f"/clubs/{club.slug}/events/new/", {"day": day, "time": "01:30", "weekly": "true"})
    event = club.events.get()
    assert event.starts_at.astimezone(LONDON).time() == first
    path = f"/events/{event.pk}/edit/"
    organiser.post(path, drawn(organiser.get(path)) | {"name": "Owls", "every_night": "true"})
    clubs.edit(club, ann, time_zone=zone)
    assert club.events.get().starts_at == club.moment(day, time(1, 30))
    assert following(event).starts_at == club.moment(day + WEEK, time(1, 30))


def test_weekly_nights_keep_their_time_when_the_sites_zone_changes(club, ann, settings):
    event, own_zone = weekly(club), weekly(make_club(ann, time_zone="Asia/Tokyo"))
    settings.TIME_ZONE = "America/Los_Angeles"
    for _ in range(2):
        clubs.follow_site_zone()
    cup = Club.objects.get(of_the_site=True).events.get()
    assert f"{cup.starts_at.astimezone(club.zone):%a %H:%M}" == "Fri 19:00"
    assert club.events.get().starts_at == club.moment(event.day, time(19))
    assert own_zone.club.events.get().starts_at == own_zone.starts_at


def test_the_calendar_files_sequence_rises_with_each_change(organiser, club, ann):
    event = weekly(club)

    def entry():
        file = organiser.get(f"/events/{event.pk}/calendar.ics").content
        return icalendar.Calendar.from_ical(file).walk("VEVENT")[0]

    entries = [entry()]
    for change in (
        lambda: schedule.edit(event, ann, event.starts_at + DAY),
        lambda: states.add_game(event, ann, 4),
        lambda: schedule.edit(event, ann, games=4),
        lambda: schedule.cancel(event, ann),
    ):
        change()
        entries.append(entry())
    assert [one["sequence"] for one in entries] == [0, 1, 2, 2, 3]
    assert (len({one["uid"] for one in entries}), entries[-1]["status"]) == (1, "CANCELLED")


TYPED = {
    time(19): "19:00|19h00|19H00|19 h 00|19h|19.00|19,00|1900|19|7pm|7 PM|7 p.m.|7:00pm|19:00:00|19u00|١٩:٠٠",
    time(19, 30): "7.30pm|730pm|7h30 pm|19:30 hrs|\u200e19:30 |１９：３０|7:30\u202fPM|19:30pm",
    time(0, 15): "12:15am|00:15|0015",
    time(12): "12pm|noon|12:00",
    date(2027, 1, 8): "2027-01-08|2027/01/08|2027/1/8|2027.01.08|20270108|8 Jan 2027|8 january 2027|8Jan2027|"
    "Jan 8, 2027|8th of January 2027|Fri, 8 Jan. 2027|8-Jan-2027|08/01/2027|8.1.2027|2027 Jan 8|٢٠٢٧/١/٨",
}


@pytest.mark.parametrize("meant", TYPED, ids=str)
def test_days_and_times_are_read_as_people_type_them(meant):
    field, spellings = TimeField() if isinstance(meant, time) else DayField(), TYPED[meant].split("|")
    assert {typed: field.clean(typed) for typed in spellings} == dict.fromkeys(spellings, meant)


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        (TimeField, "7", "morning or evening"),
        (TimeField, "midnight", "either end"),
        (TimeField, "19am", "no 19 am"),
        (TimeField, "24:00", "no such time"),
        (TimeField, "19.5", "Type a time"),
        (DayField, "27/01/08", "four digits"),
        (DayField, "8 Jan", "four digits"),
        (DayField, "01/13/2027", "no such day"),
        (DayField, "Sat 8 Jan 2027", "is a Friday"),
        (DayField, "8 Ju 2027", "Type a day"),
        (DayField, "9" * 9999, "too long"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_in_doubt_is_refused_with_the_cause(field, typed, cause):
    with pytest.raises(ValidationError, match=cause):
        field().clean(typed)


def test_the_admin_reads_them_too(client, club):
    event, season = weekly(club), club.seasons.get()
    client.force_login(staff("change_club"))
    when = {"starts_at_0": f"{event.day:%d %b %Y}", "starts_at_1": "20h00"}
    client.post(f"/admin/league/event/{event.pk}/change/", event.plan() | when | {"bots": ""})
    assert club.events.get().starts_at == club.moment(event.day, time(20))
    days = {"first_day": f"{season.first_day:%Y/%m/%d}", "last_day": f"{season.last_day + DAY:%Y.%m.%d}"}
    client.post(f"/admin/league/season/{season.pk}/change/", {"name": "Long"} | days)
    assert club.seasons.get().last_day == season.last_day + DAY


@pytest.mark.parametrize("blank", ["\u3164", "\u2800 \u2800", "\uffa0\u200d", "\ufe0f", "\u034f", "\u200b"])
def test_words_that_would_look_blank_are_refused(blank):
    with pytest.raises(ValidationError, match="look blank"):
        clean_words(blank)


def test_words_that_can_be_seen_are_kept():
    assert [clean_words(text) for text in ("♠️", "⠓⠊", "\u3164한\u2800글")] == ["♠️", "⠓⠊", "한 글"]


def test_entrants_learn_later_what_an_organiser_did_while_they_were_away(club, ann, ben, cat):
    event = weekly(club, ann, ben, cat)
    entries.remove(event.entrants.get(player=cat), ann)
    schedule.cancel(event, ann)
    assert dict(Note.objects.values_list("player", "text")) == {
        cat.pk: "An organiser removed you from Card night.",
        ben.pk: f"Card night on {event.day:%a} {event.day.day} {event.day:%b} is cancelled.",
    }


def test_entrants_learn_that_their_night_went_with_its_club(ann):
    tia = make_guest("Tia")
    club = make_club(ann, tia)
    make_event(club, ann, tia)
    members.leave(club, ann)
    assert list(Note.objects.values_list("player", "text")) == [
        (tia.pk, "Card night, which you entered, is cancelled. The club was archived.")
    ]
