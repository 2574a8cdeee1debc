"""The league's pages in a browser: left open through changes, and on screens with little room."""

import shutil
import subprocess
from datetime import timedelta

import pytest
from django.template.defaultfilters import date
from django.utils import timezone
from playwright.sync_api import expect

from games.league.events import schedule
from games.league.membership import clubs
from games.league.models import Event
from games.league.points import results
from games.live.messaging import topics
from tests.factories import make_guest
from tests.support.browser import assert_accessible
from tests.support.league import in_order, make_club, make_event, play_event, play_game, started
from tests.support.processes import missing

LONG = "The Greater Umhlanga and Durban North Memorial Championships"


def open_all(new_page, event):
    pages = [new_page(timezone_id="UTC") for _ in range(3)]
    paths = (event.get_absolute_url(), f"{event.get_absolute_url()}tv/", event.club.get_absolute_url())
    for page, path in zip(pages, paths, strict=True):
        page.goto(path)
    return pages


def test_open_pages_show_a_new_name_a_new_time_and_a_cancelled_night(new_page, ann):
    club = make_club(ann, open=True)
    event = make_event(club, ann)
    pages = own, television, of_the_club = open_all(new_page, event)
    for page in (own, of_the_club):
        page.get_by_label("Your name").fill("Tha")
    later = event.starts_at + timedelta(hours=3)
    schedule.edit(event, ann, later, **event.plan() | {"name": "Finals", "games": 5})
    clubs.edit(club, ann, name="Glenwood")
    for page in pages:
        expect(page.get_by_role("heading", name="Finals")).to_be_visible()
        expect(page.locator("main")).to_contain_text("Glenwood")
        expect(page.locator("main")).to_contain_text(date(later, "H:i"))
        expect(page).to_have_title(f"{'Glenwood' if page is of_the_club else 'Finals'} · Durban League")
    for page in (own, of_the_club):
        expect(page.get_by_text("5 games")).to_be_visible()
        expect(page.get_by_label("Your name")).to_have_value("Tha")
    schedule.cancel(event, ann)
    for page in pages:
        expect(page.locator("main")).to_contain_text("cancelled", ignore_case=True)
    expect(own.get_by_label("Your name")).to_have_count(0)
    expect(television.locator("#scan")).to_have_count(0)


@pytest.fixture
def played(transactional_db, ann):
    """Ask for it before `new_page`, so that no server plays it meanwhile."""
    guest = make_guest("Nomathemba Khumalo")
    club = make_club(ann, open=True)
    return play_event(started([ann, guest], club, games=1), in_order(guest, ann)), guest


def test_open_pages_show_a_renamed_player_and_a_void(played, new_page, ann):
    event, guest = played
    pages = open_all(new_page, event)
    guest.nickname = "Noma"
    guest.save(update_fields=["nickname"])
    for page in pages:
        expect(page.locator("main")).not_to_contain_text("Khumalo")
    results.void(event.tables.get(), ann, "A power cut")
    for page in pages[:2]:
        expect(page.get_by_text("No game counted")).to_be_visible()
    expect(pages[2].locator("main")).not_to_contain_text("Won by")


@pytest.mark.parametrize(
    ("change", "shows"),
    [({"nickname": "Noma"}, True), ({"avatar": "crab"}, True), ({"sort_by": "rank"}, False)],
)
def test_open_pages_hear_of_what_a_member_changes_in_settings(browser, db, change, shows):
    guest = make_guest("Nomathemba")
    guest.avatar = "sun"
    guest.save()
    topic = make_event(make_club(), guest).club.names_topic
    before = topics.version(topic)
    form = {"nickname": "Nomathemba", "avatar": "sun", "sort_by": "suit"} | change
    assert browser(guest).post("/accounts/settings/", form).status_code == 302
    assert (topics.version(topic) != before) == shows


def test_names_come_first_in_the_detailed_standings(played, new_page):
    page = new_page(viewport=(320, 568))
    page.goto(f"/events/{played[0].pk}/standings/")
    browser = page.context.new_cdp_session(page)
    for size in (16, 28):
        browser.send("Page.setFontSizes", {"fontSizes": {"standard": size}})
        page.reload()
        name = page.locator("tbody bdi").first
        assert name.evaluate("name => name.scrollHeight - name.clientHeight < 4 && name.offsetWidth > 90")
        assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_hand_over_form_shows_what_will_change_as_a_member_is_chosen(played, new_page, ann):
    event, guest = played
    page = new_page(player=ann)
    page.goto(f"/clubs/{event.club.slug}/members/{event.club.member(guest).pk}/")
    page.get_by_text("They came back under another name").click()
    page.get_by_label("Hand the results to").select_option(label="Ann")
    expect(page.get_by_text("Both sat in game 1")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Hand them over").click()
    expect(page.get_by_text("Ann has the results of Nomathemba Khumalo.")).to_be_visible()


@pytest.fixture
def in_game_two(transactional_db, ann, ben):
    event = play_game(started([ann, ben], make_club(ann, name=LONG), name=LONG, timer=600))
    to_come = make_event(event.club, name=LONG[:43])
    Event.objects.filter(pk=event.pk).update(due_at=timezone.now() + timedelta(hours=1))
    return to_come, event


def test_the_televisions_code_scans_under_a_long_name(in_game_two, new_page, ann, tmp_path):
    if not shutil.which("zbarimg"):
        missing("Reading a QR code needs zbarimg, from zbar-tools.")
    page = new_page(player=ann)
    for event in in_game_two:
        page.goto(f"/events/{event.pk}/tv/")
        for width, height in ((1280, 720), (1024, 768)):
            page.set_viewport_size({"width": width, "height": height})
            page.screenshot(path=tmp_path / "screen.png")
            read = subprocess.run(
                ["zbarimg", "-q", tmp_path / "screen.png"], capture_output=True, text=True, check=False
            )
            assert f"/invite/{event.club.invitation}/?event={event.pk}" in read.stdout
