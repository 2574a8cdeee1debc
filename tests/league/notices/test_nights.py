"""A series' next eight nights, and those who come to all of them."""

from datetime import time, timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from games.league.events import entries, schedule, weekly
from games.league.membership import clubs, listing, members
from games.league.models import Club, Regular
from games.league.notices import regulars
from games.players import hooks
from games.refusals import NotAllowed, Refused
from tests.factories import make_guest
from tests.support.league import make_club, make_event, wait
from tests.support.nights import cancel_week, come_every_week, coming, edit_week

WEEK, DAY, HOUR = timedelta(weeks=1), timedelta(days=1), timedelta(hours=1)


def entered(event):
    return {entrant.player for entrant in event.entrants.filter(withdrawn=False)}


def pass_next(club):
    night = club.events.filter(state="scheduled").earliest("starts_at")
    return wait(wait(night, seconds=(night.deadline - timezone.now()).total_seconds()), minutes=15)


def test_eight_nights_are_listed_and_the_sweep_has_one(club, night):
    assert [one.starts_at for one in coming(club)] == [night.starts_at + week * WEEK for week in range(8)]
    assert club.events.get() == night
    with pytest.raises(Refused, match="next eight"):
        edit_week(club, 8, name="Too far")


def test_a_later_night_is_edited_by_its_form_and_a_refusal_stores_nothing(browser, club, night, ann):
    client, path = browser(ann), f"/clubs/{club.slug}/weekly/{night.series_id}/3/edit/"
    form = {field.name: field.value() or "" for field in client.get(path).context["form"]}
    assert "has passed" in client.post(path, form | {"day": "2020-01-01"}).text
    assert club.events.count() == 1
    for _ in range(2):
        client.post(path, form | {"in_hall": "true", "note": "Bring a plate\r\n\r\nand a pen"})
    assert [one.in_hall for one in coming(club)] == [week == 3 for week in range(8)]
    assert club.events.get(week=3).note == "Bring a plate\nand a pen"


def test_all_nights_keeps_exceptions(club, night, ann):
    edit_week(club, 1, place="Library")
    edit_week(club, 2, night.starts_at + 2 * WEEK - HOUR)
    cancelled = cancel_week(club, 3)
    edit_week(club, 5, night.starts_at + 5 * WEEK + DAY + HOUR, place="Church", every_night=True)
    nights = coming(club)
    assert [one.place for one in nights] == ["Church", "Library", *["Church"] * 6]
    assert [one.starts_at for one in nights] == [
        club.moment(night.day + DAY + week * WEEK, time(18 if week == 2 else 20)) for week in range(8)
    ]
    assert [one.week for one in nights if one.over] == [3]
    schedule.put_back(cancelled, ann)
    assert (cancelled.state, cancelled.starts_at) == ("scheduled", nights[3].starts_at)


def test_each_night_is_held_once_in_order_however_they_were_moved(club, night, monkeypatch):
    monkeypatch.setattr(weekly, "PAUSE_AFTER", 99)
    edit_week(club, 0, night.starts_at + 2 * WEEK + DAY)
    edit_week(club, 5, night.starts_at + DAY)
    cancel_week(club, 3)
    assert [pass_next(club).week for _ in range(7)] == [5, 1, 2, 0, 4, 6, 7]


def test_all_nights_moves_no_night_into_the_past(club, night):
    edit_week(club, 2, night.starts_at + 2 * WEEK - 8 * DAY, every_night=True)
    assert [(one.week, one.day - night.day) for one in coming(club)[:3]] == [
        (1, -DAY),
        (0, 0 * DAY),
        (2, 6 * DAY),
    ]
    assert coming(club)[0].pk


def test_later_nights_keep_their_local_time_through_a_change_of_zone(club, night, ann):
    edit_week(club, 2, night.starts_at + 2 * WEEK + HOUR)
    clubs.edit(club, ann, time_zone="Europe/London")
    assert [one.starts_at.astimezone(club.zone).hour for one in coming(club)] == [19, 19, 20, *[19] * 5]
    assert [one.revision for one in coming(club)] == [1, 1, 2, *[1] * 5]


def test_a_series_counts_once_towards_the_limit(club, night, ann, monkeypatch):
    monkeypatch.setattr(weekly, "MOST_SCHEDULED", 2)
    edit_week(club, 1, name="Finals")
    single = make_event(club)
    schedule.cancel(single, ann)
    make_event(club)
    with pytest.raises(Refused, match="2 events to come"):
        schedule.put_back(single, ann)
    monkeypatch.setattr(schedule, "MOST_STORED", 2)
    with pytest.raises(Refused, match="Too many"):
        edit_week(club, 2, night.starts_at + 30 * WEEK)


def test_absent_regulars_are_not_dealt_in_and_the_series_pauses(club, night, ann, ben, cat):
    Player.objects.update(seen_at=timezone.now() - DAY)
    come_every_week(club, ben, cat)
    planned = edit_week(club, 6, name="Finals")
    for _ in range(weekly.PAUSE_AFTER):
        passed = pass_next(club)
        assert (entered(passed), passed.seated) == ({ben, cat}, 0)
    series = club.series.get()
    assert series.paused
    assert [one for one in coming(club) if not one.over] == [planned]
    weekly.resume(series, ann)
    assert entered(club.events.get(state="scheduled", week=4)) == {ben, cat}


def test_withdrawing_holds_for_one_night_and_leaving_ends_it(browser, club, night, ann, ben, cat):
    for player in (ann, ben, cat):
        browser(player).post(f"/clubs/{club.slug}/weekly/{night.series_id}/every-week/")
    entries.withdraw(night, ben)
    edit_week(club, 0, name="Eights")
    assert entered(night) == {ann, cat}
    members.leave(club, cat)
    members.join(club, cat, club.invitation)
    browser(ann).post(f"/clubs/{club.slug}/weekly/{night.series_id}/every-week/", {"stop": "1"})
    cancel_week(club, 0)
    assert entered(club.events.get(week=1)) == {ben}
    for hook in hooks.HOOKS:
        hook.ban(ben)
    assert not Regular.objects.exists()


def test_regulars_keep_to_the_limit_and_the_cups_rule_on_names(club, night, ann, ben, cat, monkeypatch):
    monkeypatch.setattr(entries, "MOST_ENTRANTS", 2)
    come_every_week(club, ann, ben, cat)
    cancel_week(club, 0)
    assert len(entered(club.events.get(week=1))) == 2
    cup, sams = Club.objects.get(of_the_site=True), [make_guest("Sam"), make_guest("Sam")]
    for sam in sams:
        members.join(cup, sam)
    come_every_week(cup, *sams)
    assert entered(cup.events.get()) == {sams[0]}


def test_an_organiser_chooses_only_for_a_listed_member(browser, club, night, ann, ben):
    gogo, series = club.member(listing.add_listed(club, ["Gogo Dlamini"])[0]), night.series
    for member, by in ((gogo, ben), (club.member(ben), ann), (gogo, make_club().founder)):
        with pytest.raises(NotAllowed):
            regulars.choose(series, member, by, comes=True)
    browser(ann).post(f"/clubs/{club.slug}/weekly/{series.pk}/every-week/", {"member": gogo.pk})
    assert entered(night) == {gogo.player}
    assert "left out: <bdi>Gogo Dlamini" in browser(ann).get(f"/events/{night.pk}/edit/").text


def test_coming_every_week_follows_a_guest_who_logs_in(club, night, ben):
    sam = make_guest("Sam")
    members.join(club, sam, club.invitation)
    come_every_week(club, sam)
    for hook in hooks.HOOKS:
        hook.merge(sam, ben)
    assert Regular.objects.get().player == ben


def test_a_club_is_founded_with_a_night_in_a_hall(browser, ann):
    browser(ann).post("/clubs/new/", {"name": "Umbilo", "in_hall": "true", "place": " Scout  hall "})
    assert {(one.in_hall, one.place) for one in coming(Club.objects.get(name="Umbilo"))} == {
        (True, "Scout hall")
    }
