"""Who is told that a night has changed, and what pages and calendars then say."""

from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.utils.html import escape

from durban_league.data import lost_ids
from games.league.events import entries, schedule
from games.league.membership import clubs, members
from games.league.notices import calendars, changes
from tests.support.league import make_club
from tests.support.nights import calendar_entries, cancel_week, come_every_week, edit_week, notes_of

WEEK, DAY, HOUR = timedelta(weeks=1), timedelta(days=1), timedelta(hours=1)


def called(night):
    return f"Card night on {night.day:%a} {night.day.day} {night.day:%b}"


def said(club):
    return [changes.notice(event) for event in changes.noticed(club)]


def test_a_change_is_told_shown_and_forwarded_until_it_is_changed_back(browser, club, night, ann, ben, cat):
    for player in (ann, ben):
        entries.enter(night, player)
    edit_week(club, 0, night.starts_at + HOUR, place="<b>Library</b>", in_hall=True)
    text = (
        f"{called(night)} has changed: the time from 19:00 to 20:00 SAST; "
        "the place from “Scout hall” to “<b>Library</b>”; from online to a hall with real cards."
    )
    assert [notes_of(player) for player in (ann, ben, cat)] == [[], [text], []]
    own, theirs = (browser(player).get(club.get_absolute_url()).text for player in (ann, cat))
    assert escape(text) in theirs
    assert "<b>Library" not in own + theirs
    assert ("Tell the group" in own, "Tell the group" in theirs) == (True, False)
    back = edit_week(club, 0, night.starts_at, place="Scout hall", in_hall=False)
    assert said(club) == []
    assert "from 20:00 to 19:00" in notes_of(ben)[1] == changes.to_forward(back)


def test_the_page_says_so_until_the_old_time_has_passed_too(club, night):
    edit_week(club, 0, night.starts_at - DAY)
    for moment, count in ((night.starts_at, 1), (night.starts_at + DAY, 0)):
        with time_machine.travel(moment):
            assert len(said(club)) == count


def test_regulars_hear_of_a_night_weeks_off_and_of_its_return(browser, club, night, ann, ben):
    come_every_week(club, ben)
    client = browser(ann)
    for _ in range(2):
        page = client.post(f"/clubs/{club.slug}/weekly/{night.series_id}/5/cancel/", follow=True)
    later = club.events.get(week=5)
    assert notes_of(ben) == said(club) == [f"{called(later)} is cancelled."]
    assert "Tell the group" in page.text
    assert "Past events" not in client.get(club.get_absolute_url()).text
    for _ in range(2):
        client.post(f"/events/{later.pk}/put-back/", {"shown": later.fingerprint})
    assert (notes_of(ben)[1:], said(club)) == ([f"{called(later)} is back on."], [])


def test_a_change_to_all_nights_is_said_once(club, night, ann, ben):
    come_every_week(club, ben)
    entries.withdraw(night, ben)
    edit_week(club, 4, place="", every_night=True)
    gone = f"{called(night)} has changed: the place is no longer “Scout hall”. The same goes for every week."
    assert notes_of(ben) == said(club) == [gone]
    schedule.cancel(night, ann, every_night=True)
    assert notes_of(ben)[1:] == said(club) == [f"{called(night)} is cancelled. So are all its later nights."]
    assert not club.events.filter(state="scheduled")


def test_a_stale_page_cancels_no_night(browser, club, night, ann):
    client, path = browser(ann), f"/clubs/{club.slug}/weekly/{night.series_id}/"
    shown = client.get(path).context["nights"][2].fingerprint
    edit_week(club, 0, night.starts_at + DAY, every_night=True)
    assert "nothing was done" in client.post(f"{path}2/cancel/", {"shown": shown}, follow=True).text
    assert club.events.count() == 1


def test_the_calendar_follows_each_night_under_one_uid(browser, club, night, ben):
    address, app = calendars.subscription(club, ben).get_absolute_url(), browser()
    before = calendar_entries(app.get(address))
    place, note = "Hall; 1, Main Rd", "Bring a plate\nEND:VEVENT"
    moved = edit_week(club, 2, night.starts_at + 2 * WEEK + HOUR, in_hall=True, place=place, note=note)
    cancel_week(club, 0)
    after = calendar_entries(app.get(address))
    assert len({one["uid"] for one in before}) == 8
    assert [one["uid"] for one in after] == [one["uid"] for one in before]
    assert [one["sequence"] for one in after] == [1, 0, 1, 0, 0, 0, 0, 0]
    assert [one["status"] for one in after[:2]] == ["CANCELLED", "CONFIRMED"]
    assert (after[2].start, after[2].duration, after[2]["location"]) == (moved.starts_at, 2.5 * HOUR, place)
    assert after[2]["description"].startswith(note)
    assert calendar_entries(browser(ben).get(f"/events/{moved.pk}/calendar.ics"))[0]["uid"] == after[2]["uid"]
    edit_week(club, 1, name="Eights", every_night=True)
    assert [one["sequence"] for one in calendar_entries(app.get(address))] == [2, 1, 2, 1, 1, 1, 1, 1]


@pytest.mark.django_db(transaction=True)
def test_a_restored_night_outranks_the_changes_that_were_lost(browser, club, night, ben, monkeypatch):
    monkeypatch.setattr(lost_ids, "SKIPPED", 5)
    address = calendars.subscription(club, ben).get_absolute_url()
    connection.cursor().execute(f"DROP TABLE IF EXISTS {lost_ids.MARK}")
    lost_ids.skip_if_restored()
    assert [one["sequence"] for one in calendar_entries(browser().get(address))] == [5] * 8


def test_a_private_clubs_calendar_is_for_its_members(browser, club, ann, ben, cat):
    page, public, app = f"/clubs/{club.slug}/calendar/", f"/clubs/{club.slug}/calendar.ics", browser()
    addresses = [browser(player).get(page).context["link"] for player in (ann, ben, cat)]
    empty = app.get(addresses[0])
    assert not empty.cookies
    assert all(line in empty.text for line in ("BEGIN:VTIMEZONE", "REFRESH-INTERVAL;VALUE=DURATION:PT1H"))
    members.remove(club.member(ben), ann)
    members.leave(club, cat)
    assert [app.get(one).status_code for one in (*addresses, public)] == [200, 404, 404, 404]
    browser(ann).post(page)
    clubs.edit(club, ann, open=True)
    assert [app.get(one).status_code for one in (*addresses[:2], public)] == [404, 404, 200]


def test_a_notice_is_pinned_and_taken_down(browser, club, ann, ben):
    path = f"/clubs/{club.slug}/organise/"
    assert "at most 500" in browser(ann).post(path, {"notice": "x" * 501}).text
    browser(ann).post(path, {"notice": "<i>Fees</i> are due"})
    assert "&lt;i&gt;Fees" in browser(ben).get(club.get_absolute_url()).text
    browser(ann).post(path, {"notice": " "})
    assert 'id="pinned"' not in browser(ben).get(club.get_absolute_url()).text


def test_the_wrong_person_sees_and_changes_nothing(browser, club, night, ann, ben, cat):
    base, series = club.get_absolute_url(), f"{club.get_absolute_url()}weekly/{night.series_id}/"
    cancelled = cancel_week(club, 1)
    organisers = [f"{base}organise/", f"{base}tables-link/", f"{series}2/edit/", f"{series}2/cancel/"]
    organisers.append(f"/events/{cancelled.pk}/put-back/")
    to_read = [series, f"{base}calendar/", f"{base}calendar.ics", f"/events/{night.pk}/share/"]
    to_read.append(f"/seasons/{club.seasons.get().pk}/share/")
    members.remove(club.member(cat), ann)
    rivals, before = make_club(), list(club.events.values())
    for client in map(browser, (None, cat, rivals.founder)):
        assert {client.get(path).status_code for path in to_read} == {404}
        assert {client.post(path).status_code for path in (*organisers, f"{series}every-week/")} == {404}
    assert client.post(f"/clubs/{rivals.slug}/weekly/{night.series_id}/2/cancel/").status_code == 404
    client = browser(ben)
    assert {client.get(path).status_code for path in to_read} == {200}
    assert {client.post(path).status_code for path in organisers} == {403}
    assert list(club.events.values()) == before


def test_the_place_is_kept_from_someone_who_is_only_invited(browser, club, night, ben):
    for path in ("/", club.get_absolute_url(), f"/invite/{club.invitation}/"):
        assert "Scout hall" in browser(ben).get(path).text
        assert "Scout hall" not in browser().get(path).text
