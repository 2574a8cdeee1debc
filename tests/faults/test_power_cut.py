"""The power fails for two hours, on default settings, with real browsers."""

import csv
import shutil
import sqlite3
from collections import Counter
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support import prepared
from tests.support.commands import manage, own_data
from tests.support.table import expect_live, play_by_script

GUESTS = ("Lindiwe", "Musa", "Naledi", "Sipho")


def two_hours_pass(file):
    with closing(sqlite3.connect(file)) as database, database:
        columns = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
        for table, column in database.execute(f"{columns} WHERE c.type = 'datetime'").fetchall():
            earlier = f"""datetime(substr("{column}", 1, 19), '-2 hours') || substr("{column}", 20)"""
            database.execute(f'UPDATE "{table}" SET "{column}" = {earlier} WHERE "{column}" < \'9000-01-01\'')
        database.execute("UPDATE games_entry SET at = at - 7200, due = due - 7200")


def found_a_club(page):
    """Returns the invitation's link, and leaves the page at the first night's."""
    page.goto("/accounts/signup/")
    page.get_by_label("Name", exact=True).fill("Ann")
    page.get_by_label("Password", exact=True).fill("eights are wild")
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_text("You have signed up as Ann.")).to_be_visible()
    page.goto("/clubs/new/")
    page.get_by_label("Club name").fill("Berea Eights")
    page.get_by_role("button", name="Found the club").click()
    link = page.get_by_label("The invitation’s link").input_value()
    page.locator("a[href^='/events/']").first.click()
    page.get_by_role("link", name="Organise this event").click()
    page.get_by_role("link", name="Edit").click()
    page.locator("label:has([name=number_of_games][value='2'])").click()
    page.get_by_role("button", name="Save").click()
    return link


def rows_of(page, url):
    return list(csv.DictReader(page.request.get(url).body().decode("utf-8-sig").splitlines()))


def at_one_table(pages):
    for page in pages:
        expect(page.locator("#table[data-me]")).to_be_visible(timeout=60_000)
        expect_live(page)


def reopened(page, url):
    again = page.context.new_page()
    again.goto(url)
    return again


@pytest.mark.long
def test_an_event_is_cut_off_restored_into_an_empty_folder_and_finished(start_server, new_page, tmp_path):
    (tmp_path / "first").mkdir()
    prepared.copy_sqlite(tmp_path / "first")
    server = start_server(env=own_data(tmp_path / "first", DURBAN_PACE="1"))
    organiser = new_page()
    link, pages = found_a_club(organiser), [new_page(reduced_motion="reduce") for _ in GUESTS]
    for name, page in zip(GUESTS, pages, strict=True):
        page.goto(link)
        page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name="Join and enter").click()
        expect(page.locator("#choices")).to_be_visible()
    event = pages[0].url
    organiser.get_by_role("link", name="Organise this event").click()
    organiser.get_by_text("Start now").click()
    organiser.get_by_role("button", name="Start the event").click()
    at_one_table(pages)
    play_by_script(*pages)
    expect(pages[0].get_by_role("button", name="Ready")).to_be_visible()

    backup = manage("backup", env=server.env, check=True).stdout.strip()
    server.kill()
    for page in pages:
        page.close()
    two_hours_pass(backup := shutil.move(backup, tmp_path))
    shutil.rmtree(tmp_path / "first")
    server.env["DURBAN_DATA_DIR"] = str(tmp_path / "second")
    manage("restore", backup, env=server.env, check=True)
    server.start()

    # Three would make a game, but the fourth is waited for.
    pages[:3] = [reopened(page, event) for page in pages[:3]]
    expect(pages[0].locator("#event-live")).to_contain_text("as soon as everyone is back", timeout=60_000)
    pages[3] = reopened(pages[3], event)
    at_one_table(pages)
    play_by_script(*pages)
    expect(pages[0].locator("#podium")).to_be_visible()

    games, points = rows_of(pages[0], f"{event}games.csv"), Counter()
    assert sorted((row["game"], row["player"]) for row in games) == [(g, n) for g in "12" for n in GUESTS]
    for row in games:
        others = [int(other["score"]) for other in games if other["game"] == row["game"] and other is not row]
        points[row["player"]] += sum(
            4 * (o > int(row["score"])) + 2 * (o == int(row["score"])) for o in others
        )
    standings = rows_of(pages[0], f"{event}standings.csv")
    assert {row["player"]: int(row["points"]) for row in standings} == points
    assert "Traceback" not in server.log
