import re

import pytest
from django.utils.html import strip_tags

from tests.factories import make_guest, make_room


def places(response):
    """Each link's attributes, by its words."""
    nav = response.text.partition('<nav aria-label="Site">')[2].partition("</nav>")[0]
    return {strip_tags(words): attributes for attributes, words in re.findall(r"<a (.*?)>(.*?)</a>", nav)}


def test_everyone_has_five_places_and_a_way_to_the_leaderboard(browser, ann):
    not_signed_up = ["Rules", "Friends", "Clubs", "You", "Log in"]
    for player, expected in [
        (None, not_signed_up),
        (make_guest(), not_signed_up),
        (ann, ["Rules", "Leaderboard", "Friends", "Clubs", "You"]),
    ]:
        response = browser(player).get("/")
        assert list(places(response)) == expected
        assert places(response)["You"] == 'href="/you/"'
        assert response.text.count('href="/leaderboard/"') == 1


@pytest.mark.parametrize(
    ("path", "current"),
    [
        ("/", {}),
        ("/clubs/", {"Clubs": "page"}),
        ("/rules/saved/", {"Rules": "true"}),
        ("/you/", {"You": "page"}),
        ("/accounts/settings/", {"You": "true"}),
        ("/accounts/login/", {"Log in": "page"}),
    ],
)
def test_the_current_place_is_marked(browser, path, current):
    links = places(browser(make_guest()).get(path))
    marks = {words: re.search(r'aria-current="(\w+)"', attributes) for words, attributes in links.items()}
    assert {words: mark[1] for words, mark in marks.items() if mark} == current


def test_logging_in_leads_back_to_the_room(browser):
    guest = make_guest()
    path = make_room(guest).get_absolute_url()
    for player in (None, guest):
        assert places(browser(player).get(path))["Log in"] == f'href="/accounts/login/?next={path}"'
