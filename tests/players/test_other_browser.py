import time

import pytest
from django.contrib.auth import get_user

from accounts.models import Player
from tests.factories import make_guest, make_match
from tests.support.results import BOT, ended
from tests.support.rooms import names

pytestmark = pytest.mark.django_db


@pytest.fixture
def guest():
    return make_guest("Zodwa")


@pytest.fixture
def room(guest, ben):
    return make_match(guest, ben).room


@pytest.fixture
def in_chat(browser, guest):
    return browser(guest)


@pytest.fixture
def link(in_chat, room):
    return in_chat.get(f"/t/{room.code}/other-browser/").context["link"]


def test_the_link_gives_another_browser_the_same_seat_once(browser, in_chat, guest, room, link):
    own, late = browser(), browser()
    assert own.post(link).url == room.get_absolute_url()
    assert get_user(own) == get_user(in_chat) == guest
    assert late.post(link).status_code == 410
    assert get_user(late).is_anonymous


def test_a_link_preview_changes_nothing(browser, link):
    before, preview = list(Player.objects.values()), browser()
    assert "Zodwa" in preview.get(link).text
    assert (list(Player.objects.values()), get_user(preview).is_anonymous) == (before, True)


def test_the_link_runs_out_after_ten_minutes(browser, link, monkeypatch):
    later = time.time() + 601
    monkeypatch.setattr(time, "time", lambda: later)
    assert "run out" in browser().post(link).text


def test_a_forged_link_is_refused(browser, link):
    assert browser().post(link[:-2] + ("A/" if link[-2] != "A" else "B/")).status_code == 410


def test_the_link_does_not_open_the_account_of_a_guest_who_has_signed_up(browser, guest, link):
    Player.objects.filter(pk=guest.pk).update(is_guest=False)
    assert browser().post(link).status_code == 410


def test_a_browser_that_has_an_account_takes_the_seat_under_its_own_name(browser, ann, room, link):
    own = browser(ann)
    own.post(link)
    assert (get_user(own), names(room)) == (ann, ["Ann", "Ben"])


def test_a_browser_that_was_another_guest_brings_its_matches(browser, guest, link):
    earlier = make_guest()
    past = ended(earlier, BOT)
    browser(earlier).post(link)
    assert past.participants.first().player == guest


def test_only_a_guest_gets_a_link(browser, ben, room):
    for visitor in (None, ben):
        page = browser(visitor).get(f"/t/{room.code}/other-browser/")
        assert (page.status_code, page.context.get("link")) == (200, None)
