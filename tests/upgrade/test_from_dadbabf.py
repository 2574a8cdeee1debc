"""`serve` starts on a club that the second release ran. All of it is whole, and goes on working."""

import csv
import html
import re

import pytest
from django.db.models import F

from accounts.models import Player
from common.jobs.models import Job
from games.bots import HARD_VERSION
from games.daily.models import DailyDeal
from games.ladder.models import Win
from games.league.models import Correction, Event, EventSeat, Trophy
from games.models import Block, HouseRules, Match, Room
from games.reviews.models import Review
from games.reviews.progress import progress
from tests.support.browsing import Browsing
from tests.support.commands import manage
from tests.support.processes import wait_until
from tests.support.push import PushService
from tests.upgrade import releases


@pytest.fixture
def device(site, tmp_path_factory):
    with PushService(tmp_path_factory.mktemp("push")) as service:
        site.env |= service.environment | {"DJANGO_SETTINGS_MODULE": "tests.support.server_settings"}
        yield service.device()


@pytest.fixture(params=releases.DATABASES)
def stored(request, site, device, settings):
    """What that release showed of its data, which is now the site's. Ann's pushes go to `device`."""
    dump, facts = releases.read("dadbabf", request.param)
    for old, new in zip(address_of(facts["subscription"]), address_of(device.subscription), strict=True):
        dump = dump.replace(old, new)
    releases.load(site, request.param, dump + void_a_table(request.param, facts))
    settings.SECRET_KEY = site.env["DURBAN_SECRET_KEY"] = facts["secret_key"]
    if request.param == "sqlite":
        # This site made its own key.
        (site.folder / "secret-key").write_text(facts["secret_key"])
        site.env["DURBAN_SECRET_KEY"] = ""
    return facts


def void_a_table(database, facts):
    """As that release stored an organiser's void, of which the dump has none."""
    schema = "public" if database == "postgresql" else "main"
    return f"""
        UPDATE {schema}.league_eventtable
        SET void_reason = 'Wrong seats',
            voided_by_id = (SELECT id FROM {schema}.accounts_player WHERE username = 'Ann')
        WHERE event_id = {facts["events"]["running"]};
    """


def address_of(subscription):
    return subscription["endpoint"], *subscription["keys"].values()


def test_all_that_the_second_release_stored_is_found_whole_and_goes_on(site, stored, device):
    server = releases.upgrade(site)
    people = {name: Browsing(server, **cookies) for name, cookies in stored["cookies"].items()}
    ann = people["Ann"]

    check_seats_and_voids(stored, ann)
    check_event_goes_on(stored, people)
    check_jobs_run(server, stored, device)
    check_logins(server, stored, people)
    check_club(stored, ann)
    check_review_is_made_again(stored, ann)
    check_results(stored, ann)
    check_house_rules(ann)
    check_friends(stored, ann)
    check_slow_games(stored, ann)
    check_rematch(stored, ann, people["Ben"])

    # What the new code works out from the old logs is what the old code did.
    manage("rebuild", env=site.env, check=True)
    check_club(stored, ann)
    check_results(stored, ann)
    assert " ERROR " not in server.log


def text(browser, path):
    response = browser.get(path)
    assert response.status == 200, path
    return html.unescape(response.text)


def check_seats_and_voids(stored, ann):
    seats = EventSeat.objects.filter(table__counted=True)
    played = list(seats.values_list("pk", "participant__place", "participant__score").order_by("pk"))
    assert any(score for _, _, score in played)
    assert list(seats.values_list("pk", "place", "score").order_by("pk")) == played

    void, page = Correction.objects.get(), f"/events/{stored['events']['running']}/corrections/"
    assert (void.voids, void.by.name, void.at) == (True, "Ann", None)
    assert "Wrong seats" in text(ann, page)
    # The files are later compared with those that the release gave with no void.
    ann.post(f"{page}undo/", correction=void.pk)
    assert not Correction.objects.get().table.void


def check_event_goes_on(stored, people):
    event = Event.objects.get(pk=stored["events"]["running"])
    for name in ("Ann", "Zoë", "Sipho"):
        assert "Tonight" in text(people[name], f"/events/{event.pk}/")
        people[name].post(f"/events/{event.pk}/ready/", game=2)
    table = wait_until(event.tables.filter(game=2).exclude(match=None).first, 120, "game 2 to be dealt")
    assert {seat.player.name for seat in table.match.participants.all()} == {"Ann", "Zoë", "Sipho"}
    assert releases.hand_in(text(people["Zoë"], table.match.room.get_absolute_url()))


def check_jobs_run(server, stored, device):
    """One of every job function was waiting."""
    wait_until(lambda: not Job.objects.filter(pk__in=stored["jobs"]).exists(), 120, "the stored jobs")
    for news in ("Ben challenges you", "Zoë (guest) challenges you", "Your turn against Sipho"):
        wait_until(lambda news=news: news in " ".join(device.titles), what=f"the push “{news}”")
    assert "Subject: Ben challenges you" in server.log
    assert "To: dee@example.org" in server.log
    assert Review.objects.get(match__slug=stored["ladder"]).findings["moves"]
    # The hard bot has changed since, so par is being worked out afresh.
    assert DailyDeal.objects.get().playouts[HARD_VERSION]


def check_logins(server, stored, people):
    for guest in ("Zoë", "Sipho", "Thandi M"):
        assert f'value="{guest}"' in text(people[guest], "/accounts/settings/")
    # Ben logged in on the browser where he had been the guest Benji.
    assert "ben@example.org" in text(people["Benji"], "/accounts/settings/")
    assert Browsing(server).post("/accounts/login/", login="Dee", password=stored["password"]).status == 302


def check_club(stored, ann):
    events = stored["events"]
    assert "Weekly night" in text(ann, f"/clubs/{stored['club']}/")
    assert "Berea Eights" in text(Browsing(ann.server), f"/invite/{stored['invitation']}/")
    weekly = Event.objects.get(pk=events["weekly"])
    assert (weekly.state, weekly.series.name) == ("scheduled", "Weekly night")
    assert [entrant.player.name for entrant in weekly.entrants.all()] == ["Zoë"]
    # The stored night keeps the UID that calendars have, and its series gains seven more.
    uids = re.findall(r"UID:(\S+)", ann.get(f"/clubs/{stored['club']}/calendar.ics").text)
    assert f"{stored['club']}-{weekly.pk}@durban-league" in uids
    assert sum(uid.startswith(f"{stored['club']}-{weekly.series_id}-") for uid in uids) == 7

    trophies = [[trophy.player.name, str(trophy)] for trophy in Trophy.objects.all()]
    # Who won the night of the hand-over depends on how a release adds up the two names.
    assert all(trophy in trophies for trophy in stored["trophies"] if trophy[1] != "Lost phone night")
    assert "First season" in text(ann, f"/seasons/{stored['season']}/")
    assert "Thandi M" in text(ann, f"/events/{events['handed_over']}/standings/")

    for path, then in stored["files"].items():
        now = list(csv.DictReader(ann.get(path).text.splitlines()))
        if path.startswith(f"/events/{events['handed_over']}/"):
            # That release's file still gave her first name for game 1.
            then = [{key: cell for key, cell in row.items() if cell != "Thandi"} for row in then]
        for row in then:
            assert any(row.items() <= new.items() for new in now), (path, row, now)


def check_results(stored, ann):
    releases.check_records(ann, stored["records"])
    releases.check_rating(ann, "Ann", stored["rating"])
    assert Win.objects.get().match.slug == stored["ladder"]
    assert re.search("beaten", text(ann, "/ladder/"), re.IGNORECASE)
    assert stored["daily"] in text(ann, "/daily/")


def check_review_is_made_again(stored, ann):
    """The stored one has no verdicts, so nothing is judged by it meanwhile."""
    seats = Review.objects.get(match__slug=stored["rated"]).findings["seats"]
    assert [seat["accuracy"] for seat in seats] == stored["accuracy"]
    assert progress(Player.objects.named("Ben"), own=False).matches == []
    wait_until(lambda: 'id="verdict"' in text(ann, f"/m/{stored['rated']}/review/"), 60, "the new review")
    assert len(progress(Player.objects.named("Ben"), own=False).matches) == 1


def check_house_rules(ann):
    assert "Gogo’s rules" in text(ann, "/rules/saved/")
    assert HouseRules.objects.get().rules.hand_size == 6


def check_friends(stored, ann):
    page = text(ann, "/friends/")
    assert "Ben" in page
    assert "Zoë" in page
    # A friend link is signed with the time of joining, which was moved with all the others.
    Player.objects.filter(username="Dee").update(date_joined=F("date_joined") - stored["age"])
    assert "Unblock" in text(ann, stored["blocked"])
    assert [(block.player.name, block.blocked.name) for block in Block.objects.all()] == [("Ann", "Dee")]


def check_slow_games(stored, ann):
    table = text(ann, f"/t/{stored['slow']['code']}/")
    assert "data-my-turn" in table
    assert releases.hand_in(table) == stored["slow"]["hand"]
    assert stored["slow"]["code"] in text(ann, "/games/")

    releases.submit(ann, "/friends/", f"/friends/invitations/{stored['challenge']}/accept/")
    assert Room.objects.get(code=stored["challenge"]).phase == "playing"


def check_rematch(stored, ann, ben):
    """Ben had asked for one. Asking again is harmless, and shows that he is here."""
    room = f"/t/{stored['rematch']}/"
    for browser in (ben, ann):
        browser.post(room + "rematch/")
    assert Match.objects.filter(room__code=stored["rematch"]).count() == 2
