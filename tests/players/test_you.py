"""A player's own page."""

import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from accounts.models import Player
from games.models.time_control import DAY
from tests.factories import make_guest, make_match
from tests.support.results import BOT, PASSWORD, ended

pytestmark = pytest.mark.django_db


def links_in_main(response):
    main = response.text.partition("<main")[2].partition("</main>")[0]
    return {unescape(link) for link in re.findall(r'<a [^>]*href="([^"]+)"', main)}


def test_a_stranger_is_welcomed_and_made_no_guest(client):
    response = client.get("/you/")
    assertContains(response, "Play now")
    assertNotContains(response, "Past matches")
    assert "/accounts/login/?next=/you/" in links_in_main(response)
    assert {client.get(link).status_code for link in links_in_main(response)} == {200}
    assert not Player.objects.exists()


def test_a_guest_can_open_all_that_their_page_links_to(browser, ann):
    guest = make_guest("Sam")
    past = [ended(guest, ann), ended(guest, BOT, aborted=True), ended(BOT, guest, voided=True)]
    room, client = make_match(guest, bots=1).room, browser(guest)
    links = links_in_main(client.get("/you/"))
    assert links >= {
        *(f"/m/{match.slug}/{page}" for match in past for page in ("", "review/")),
        *(room.get_absolute_url(), "/accounts/settings/", "/accounts/signup/?next=/you/"),
    }
    assert {link: client.get(link).status_code for link in links} == dict.fromkeys(links, 200)


def test_only_a_member_has_a_profile_and_a_way_to_log_out(browser, ann):
    for text in ('href="/players/', 'action="/accounts/logout/"'):
        assertContains(browser(ann).get("/you/"), text)
        assertNotContains(browser(make_guest("Ann")).get("/you/"), text)


@pytest.mark.parametrize("path", ["/you/", "/"])
def test_a_guest_sees_nothing_of_a_namesakes(browser, ann, path):
    sam, namesake = make_guest("Sam"), make_guest("Sam")
    own, others = ended(sam, ann), [ended(namesake, ann).slug, make_match(namesake, ann).room.code]
    response = browser(sam).get(path)
    assertContains(response, own.slug)
    assert [secret for secret in others if secret in response.text] == []
    assert "no-store" in response["Cache-Control"]


def test_a_guests_matches_come_along_when_they_log_in(browser, ann):
    guest = make_guest()
    match, client = ended(guest, BOT), browser(guest)
    response = client.post("/accounts/login/?next=/you/", {"login": "Ann", "password": PASSWORD}, follow=True)
    assertContains(response, f"/m/{match.slug}/review/")
    assertContains(response, "Your public profile")


def test_past_matches_are_paged_newest_first(browser, ann):
    played, client = [ended(ann, BOT) for _ in range(11)], browser(ann)
    pages = [client.get("/you/", {"page": number}) for number in (1, 2)]
    assert [sat.match for page in pages for sat in page.context["past_matches"]] == played[::-1]
    assert "?page=2#matches" in links_in_main(pages[0])
    assertRedirects(client.get("/you/", {"page": 3}), "/you/")


def test_the_queries_do_not_grow_with_the_matches(browser, ann):
    client, counts = browser(ann), []
    for more in (1, 4):
        for _ in range(more):
            ended(ann, make_guest(), BOT)
            make_match(ann, make_guest(), timer=DAY)
        client.get("/you/")
        with CaptureQueriesContext(connection) as queries:
            client.get("/you/")
        counts.append(len(queries))
    assert counts[0] == counts[1]
