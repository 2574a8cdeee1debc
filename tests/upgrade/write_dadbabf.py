"""Writes data/dadbabf/ (see writing.py). No server runs, so the last jobs are left waiting."""

import re
import sys
from datetime import timedelta

from django.conf import settings
from django.core.management import call_command
from django.db import transaction
from django.test import Client
from django.utils import timezone
from writing import PASSWORD, SECRET_KEY, signed_up, write

ONE_ROUND = {"end_by": "rounds", "end_at": 1}


def use_the_site():
    from django.contrib.auth import get_user

    from games.models import outage

    call_command("migrate", verbosity=0)
    browsers = {name: signed_up(name) for name in ("Ann", "Ben", "Dee")}
    for name in ("Zoë", "Sipho", "Benji", "Thandi", "Thandi M"):
        browsers[name] = Client()
        browsers[name].post("/friends/name/", {"nickname": name})
    people = {name: get_user(browser) for name, browser in browsers.items()}

    facts = run_a_club(browsers, people) | play(browsers["Ann"], people)
    facts |= leave_jobs_waiting(browsers["Ann"], people, facts)
    outage.beat()
    name = settings.SESSION_COOKIE_NAME
    facts["cookies"] = {who: {name: browser.cookies[name].value} for who, browser in browsers.items()}
    return facts


def run_a_club(browsers, people):
    from games.engine import Rules
    from games.league import entries, handover, seasons
    from games.league.models import Event, Season
    from tests.support import league

    ann, zoe, sipho, thandi = (people[name] for name in ("Ann", "Zoë", "Sipho", "Thandi"))
    options = Rules.from_options({"preset": "durban", **ONE_ROUND}).options()
    club = league.make_club(ann, options=options)

    # Last season's one night, which Ben played as a guest before he logged in.
    first = league.started([zoe, people["Benji"], sipho], club, name="Opening night", games=1)
    league.play_event(first)
    browsers["Benji"].post("/accounts/login/", {"login": "Ben", "password": PASSWORD})
    today, week = timezone.localdate(), timedelta(days=7)
    Event.objects.filter(pk=first.pk).update(day=today - week, starts_at=first.starts_at - week)
    season = club.seasons.get()
    seasons.edit(season, ann, "First season", today - 4 * week, today - timedelta(days=2), None)
    seasons.finish_due()
    assert Season.objects.get(pk=season.pk).trophies.exists()

    # Thandi loses her browser after game 1, and plays game 2 under another name.
    second = league.play_game(league.started([ann, thandi], club, name="Lost phone night", games=2))
    entries.withdraw(second, thandi)
    entries.enter(second, people["Thandi M"], club.invitation)
    league.play_event(league.wait(second, minutes=2))
    handover.hand_over(club.member(thandi), club.member(people["Thandi M"]), ann)

    weekly = league.make_event(club, zoe, starts_in=timedelta(days=3), name="Weekly night", weekly=True)
    running = league.play_game(league.started([ann, zoe, sipho], club, name="Tonight", games=2))
    assert running.state == "break"

    events = {"finished": first, "handed_over": second, "weekly": weekly, "running": running}
    files = [f"/seasons/{season.pk}/standings.csv", f"/events/{first.pk}/standings.csv"]
    files += [f"/events/{event.pk}/games.csv" for event in (first, second, running)]
    return {
        "club": club.slug,
        "invitation": club.invitation,
        "season": season.pk,
        "events": {name: event.pk for name, event in events.items()},
        "files": {path: league.read_csv(browsers["Ann"].get(path)) for path in files},
        "trophies": [[trophy.player.name, str(trophy)] for trophy in club.trophies.all()],
    }


def play(browser, people):
    from games import live, rooms
    from games.bots import RUNGS
    from games.engine import Rules
    from games.ladder import climbing
    from games.ladder.models import Win
    from games.models import Rating, Room
    from games.rooms import house_rules
    from games.standings import count_match
    from tests.factories import make_finished_match

    ann, ben = people["Ann"], people["Ben"]
    house_rules.save(ann, "Gogo’s rules", Rules.from_options({"preset": "classic", "hand_size": 6}))
    rated = make_finished_match(ann, ben, public=True)
    count_match(rated.pk)
    rooms.rematch(rated.room, ben)

    daily = Room.objects.get(code=browser.post("/daily/").url.split("/")[2]).match
    live.play_out(daily)
    count_match(daily.pk)

    while not Win.objects.exists():
        with transaction.atomic():
            ladder = climbing.challenge(ann, RUNGS[0].level).matches.get()
            live.play_out(ladder)
            count_match(ladder.pk)
            transaction.set_rollback(not Win.objects.exists())
    return {
        "rated": rated.slug,
        "rematch": rated.room.code,
        "daily": daily.slug,
        "ladder": ladder.slug,
        "rating": Rating.objects.get(player=ann).points,
        "records": {
            one.slug: browser.get(f"/m/{one.slug}/record.json").json() for one in (rated, daily, ladder)
        },
    }


def leave_jobs_waiting(browser, people, facts):
    from durban_league.jobs.models import Job

    from games.daily.jobs import A_JOB
    from games.daily.models import PLAYOUTS, DailyDeal
    from games.friends import friendships, invitations
    from games.friends.handles import page_of
    from games.live import api
    from games.models import Entry
    from games.models.time_control import DAY
    from games.notify.models import Kind, Mailbox
    from games.reviews.models import Review
    from games.standings.jobs import rate_onwards, retally_player
    from tests.factories import make_match
    from tests.support.push import Device

    def run(jobs):
        for job in jobs:
            job.run()
            job.forget()

    ann, ben, zoe = people["Ann"], people["Ben"], people["Zoë"]
    for friend in (ben, zoe):
        friendships.ask(friend, ann)
        friendships.accept(ann, friend)
    friendships.block(ann, people["Dee"])
    device = Device("https://127.0.0.1:1")
    wanted = {"push": Kind.values, "mail": Kind.values, "here": "on", "subscription": device.json}
    browser.post("/notifications/", wanted)
    browser.post(f"/notifications/confirm/{Mailbox.objects.get().key}/")
    assert Mailbox.objects.get().confirmed

    # One review is made, and the day's par lacks its last playouts.
    Job.objects.exclude(task_path__endswith="work_out_par").delete()
    browser.get(f"/m/{facts['rated']}/review/")
    run(Job.objects.filter(task_path__endswith="make_review"))
    while len(DailyDeal.objects.get().playouts) < PLAYOUTS - A_JOB:
        run(Job.objects.all())

    challenge = invitations.challenge(ben, ann, DAY)
    run(Job.objects.filter(task_path__endswith="fan_out"))
    invitations.challenge(zoe, ann, DAY)

    def until_anns_turn(change):
        for _ in range(4):
            change.step(Entry.Actor.PLAYER)
        while change.position.state.turn != 0:
            change.step(Entry.Actor.PLAYER)

    slow = make_match(ann, people["Sipho"], timer=DAY)
    api._submit(slow, until_anns_turn)
    hand = re.search(r'<div id="hand".*?</div>', browser.get(slow.room.get_absolute_url()).text, re.DOTALL)[0]
    browser.get(f"/m/{facts['ladder']}/review/")
    settings.EMAIL_BACKEND = "durban_league.jobs.mail.QueueBackend"  # the test environment replaced it
    Client().post("/accounts/password/reset/", {"email": "dee@example.org"})
    rate_onwards.enqueue("durban", 1)
    retally_player.enqueue(ann.pk)
    assert len(set(Job.objects.values_list("task_path"))) == 9, Job.objects.all()
    return {
        "jobs": [str(pk) for pk in Job.objects.values_list("pk", flat=True)],
        "subscription": device.subscription,
        "challenge": challenge.code,
        "blocked": page_of(people["Dee"]),
        "slow": {"code": slow.room.code, "hand": re.findall(r'data-card="(\w+)"', hand)},
        "accuracy": [seat["accuracy"] for seat in Review.objects.get(version__gt=0).findings["seats"]],
    }


if __name__ == "__main__":
    write(
        "dadbabf",
        use_the_site,
        DJANGO_SETTINGS_MODULE="tests.support.server_settings",
        # On SQLite the site makes its own key.
        DURBAN_SECRET_KEY=SECRET_KEY if sys.argv[1] == "postgresql" else "",
    )
