from urllib.robotparser import RobotFileParser

import pytest
from django.apps import apps
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import Player
from common.jobs.models import Job
from games.models import Match
from games.moderation import overview, reports
from tests.factories import make_guest, make_match, make_room
from tests.support.results import BOT, ended, member, staff
from tests.support.rooms import ago

pytestmark = pytest.mark.django_db


def test_the_privacy_page_names_the_host_or_says_that_it_cannot(client, settings):
    assertContains(client.get("/privacy/"), "has not given their name")
    settings.HOST_NAME, settings.HOST_CONTACT = "Cards <and> Co", "host@example.org"
    page = client.get("/privacy/")
    assertContains(page, "Cards &lt;and&gt; Co")
    assertContains(page, 'href="mailto:host@example.org"')
    assertContains(client.get("/"), 'href="/privacy/"')
    assert client.post("/privacy/").status_code == 405


def test_the_privacy_page_covers_every_app_that_stores_something_about_a_player(client):
    storing = {
        model._meta.app_label
        for model in apps.get_models()
        if any(field.related_model is Player for field in model._meta.fields)
    }
    page = client.get("/privacy/").text
    # allauth's app holds only a copy of the e-mail address.
    assert {label for label in storing if f'id="about-{label}"' not in page} == {"account"}


def test_search_engines_are_kept_to_public_pages(client, ann):
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())
    room, private, public = make_room(ann).get_absolute_url(), ended(ann, BOT), ended(ann, BOT, public=True)

    def unlisted(path):
        page = client.get(path)
        return page.get("X-Robots-Tag") == "noindex" or '<meta name="robots" content="noindex">' in page.text

    for path in ("/", "/rules/", "/leaderboard/", "/clubs/", "/players/Ann/", public.get_absolute_url()):
        assert robots.can_fetch("*", path)
        assert not unlisted(path)
    for path in (room, "/accounts/settings/", "/admin/", "/friends/", "/you/"):
        assert not robots.can_fetch("*", path)
        assert unlisted(path)
    assert unlisted(private.get_absolute_url())
    assert unlisted(f"{private.get_absolute_url()}record.json")


def test_the_admin_opens_on_what_is_happening(admin_client, ann, ben):
    make_match(ann, bots=1)
    Player.objects.filter(pk=ann.pk).update(seen_at=timezone.now())
    Player.objects.filter(pk=ben.pk).update(seen_at=ago(hours=1))
    for _ in range(2):
        reports.make(make_guest(), ann, "name", "", "/")
    for status in ("FAILED", "FAILED", "FAILED", "READY"):
        Job.objects.create(status=status, args_kwargs={}, run_after=timezone.now())
    page = admin_client.get("/admin/")
    for figure, count in {"online": 1, "playing": 1, "reports": 2, "failed": 3}.items():
        assertContains(page, f'<b id="{figure}">{count}</b>')
    assertContains(page, "status__exact=FAILED")


def test_the_overview_links_only_where_its_reader_may_go(client):
    client.force_login(staff("view_match"))
    assertNotContains(client.get("/admin/"), "/admin/moderation/")


def test_matches_and_sign_ups_are_counted_on_their_own_days(client):
    ended(member("Old", date_joined=ago(days=3)), BOT)
    Match.objects.update(started_at=ago(days=13))
    guest = make_guest()
    Player.objects.filter(pk=guest.pk).update(date_joined=ago(days=5))
    client.force_login(guest)
    make_guest()
    client.post("/accounts/signup/", {"username": "New", "password1": "a long secret"})
    assert [day.total for day in overview.matches_a_day()] == [1] + [0] * 13
    assert [day.total for day in overview.sign_ups_a_day()] == [0] * 10 + [1, 0, 0, 1]
