"""The upload, its preview and its confirmation."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone
from playwright.sync_api import expect

from games.league.imports.names import Names
from games.league.imports.reading import files, season_tables
from games.league.imports.reading.sheets import MOST_BYTES
from games.league.membership import listing, members
from games.league.models import Event, Upload
from games.players.deletion import delete_account
from tests.factories import make_guest
from tests.support.imports import DAY, ROWS, bring_night, one_table, text_of, workbook
from tests.support.league import make_club, make_event

pytestmark = pytest.mark.django_db


@pytest.fixture
def paste(client, club, ann):
    client.force_login(ann)
    return lambda cells: client.post(f"/clubs/{club.slug}/import/", {"cells": cells}).url


def shown(client, path, **choices):
    """The choices, with what their preview assumed."""
    return choices | {"shown": re.search(r'name="shown" value="(\w+)"', client.get(path, choices).text)[1]}


def test_confirming_twice_stores_once_and_keeps_no_cells(client, club, paste):
    path = paste(text_of(separator="\t"))
    form = shown(client, path, day=DAY)
    assert (club.events.count(), club.members.count()) == (0, 3)
    assert {client.post(path, form).url for _ in range(2)} == {club.events.get().get_absolute_url()}
    assert (club.imports.count(), bytes(Upload.objects.get().sheets)) == (1, b"")


def test_near_misses(club, ann):
    listing.add_listed(club, ["Thandi Ngcobo", "Sipho Dube", "René", "Player 1", "Johan", "Mary"])
    typed = ["Thandi", "Dube Sipho", "Rene", "Player 2", "Jonan", "Mary", "Marc", "Sipho Pillay", "Bob"]
    [sheet] = files.read_text(text_of([["Name", "Points"], *([name, 1] for name in typed)]))
    asked = Names(club, season_tables.read(sheet, 0, 1), ann).near_misses()
    assert {name.text: [other.text for other in name.like] for name in asked} == {
        "Thandi": ["Thandi Ngcobo"],
        "Dube Sipho": ["Sipho Dube"],
        "Rene": ["René"],
        "Jonan": ["Johan"],
    }


def test_a_near_miss_must_be_answered_and_two_cannot_be_one_member(client, club, ann, paste):
    path = paste(one_table("Anne", "Anna", "Ben"))
    anne, anna = dict.fromkeys(re.findall(r'name="(name-\w+)"', client.get(path).text))
    form = shown(client, path, day=DAY)
    assert "Choose one." in client.post(path, form).text
    assert "Row 3: “Anna” can’t be Ann" in client.post(path, form | {anne: "ann", anna: "ann"}).text
    client.post(path, form | {anne: "ann", anna: "*"})
    assert club.events.get().trophies.get().player == ann
    assert club.members.get(listed=True).player.name == "Anna"


def test_a_preview_that_no_longer_holds_is_shown_again(client, club, paste):
    path = paste(one_table("Dee", "Ben"))
    for change in (lambda: members.admit(club, make_guest("Dee")), lambda: bring_night(club)):
        form = shown(client, path, day=DAY)
        change()
        assert "this preview has changed" in client.post(path, form).text
    assert club.imports.count() == 1


def test_a_day_that_has_another_night_is_asked_about(client, club, paste):
    Event.objects.filter(pk=make_event(club).pk).update(day=DAY, state="finished")
    path = paste(text_of())
    form = shown(client, path, day=DAY)
    assert "Tick this" in client.post(path, form).text
    client.post(path, form | {"as_well": "on"})
    assert club.events.count() == 2


def test_a_workbook_opens_at_its_night_and_two_files_are_no_repeat(client, club, ann, settings):
    client.force_login(ann)
    client.cookies[settings.BROWSER_COOKIE_NAME] = "x" * 32

    def send(data):
        form = {"file": SimpleUploadedFile("night", data), "submit_key": "one page"}
        return client.post(f"/clubs/{club.slug}/import/", form)["Location"]

    book = workbook(Log=[["Name", "Total"], ["Dee", 3]], Night=ROWS)
    path = send(book)
    assert send(book) == path != send(text_of().encode())
    assert "Check this night" in client.get(path).text
    assert "Check this season" in client.get(path, {"sheet": 1}).text


def test_deleting_a_member_closes_the_previews_that_may_name_them(client, ben, paste):
    path = paste(text_of())
    delete_account(ben)
    assert not Upload.objects.exists()
    assert "That preview has closed" in client.get(path, follow=True).text


def test_only_the_clubs_organisers_preview_or_undo(client, club, ann, ben, cat, paste):
    record, preview, other = bring_night(club), paste(text_of()), make_club(name="Rivals")
    undo = f"/clubs/{club.slug}/import/stored/{record.pk}/undo/"
    members.remove(club.member(cat), ann)
    for player, status in ((None, 404), (other.founder, 404), (cat, 404), (ben, 403)):
        wrong = Client()
        if player:
            wrong.force_login(player)
        assert {wrong.get(preview).status_code, *(wrong.post(p).status_code for p in (preview, undo))} == {
            status
        }
    client.force_login(other.founder)
    assert client.post(undo.replace(club.slug, other.slug)).status_code == 404
    assert "Zoë" not in client.get(preview.replace(club.slug, other.slug), follow=True).text
    assert club.imports.get().state == "stored"


def test_last_years_table_is_brought_in_from_a_full_size_file_and_undone(new_page, club, ann):
    page = new_page(player=ann)
    page.goto(f"/clubs/{club.slug}/import/")
    table = b"Name,Week 1,Week 2,Total\nAnne,50,10,60\nDee,20,70,90\n"
    padded = table.ljust(MOST_BYTES - 40 * 50_001, b"\n") + (b"," + b" " * 49_999 + b"\n") * 40
    page.get_by_label("A CSV or .xlsx file").set_input_files(
        {"name": "log.csv", "mimeType": "", "buffer": padded}
    )
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("row", name="Dee")).to_contain_text("90")
    page.get_by_label("Ann", exact=True).check()
    page.get_by_label("Which season?").select_option(label="A past season, not listed here")
    page.get_by_label("Points").select_option(label="B: Week 1")
    expect(page.get_by_role("row", name="Dee")).to_contain_text("20")
    page.get_by_role("button", name="Store it").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(str(timezone.localdate().year - 1))
    expect(page.get_by_text("Ann is champion")).to_be_visible()
    page.get_by_role("link", name="Bring in results").click()
    page.get_by_text("Undo", exact=True).click()
    page.get_by_role("button", name="Undo it").click()
    expect(page.get_by_text("Undone.")).to_be_visible()
    assert (club.seasons.count(), club.members.count()) == (1, 3)
