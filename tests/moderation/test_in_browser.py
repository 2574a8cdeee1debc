from playwright.sync_api import expect

from games.moderation.models import Report
from tests.factories import make_guest, make_match
from tests.support.browser import assert_accessible
from tests.support.results import member
from tests.support.table import sit


def test_a_rude_name_is_reported_from_the_table_and_changed_from_the_queue(new_page, ann):
    table = sit(new_page, make_match(ann, make_guest("Rude")), ann)
    table.locator('[data-open="menu"]').first.click()
    table.get_by_role("link", name="Report a player").click()
    table.get_by_label("A rude or hateful name").check()
    assert_accessible(table)
    table.get_by_role("button", name="Send the report").click()
    expect(table.locator("#toast")).to_contain_text("Thank you")

    staff = new_page(player=member("Boss", is_staff=True, is_superuser=True))
    staff.goto("/admin/")
    staff.get_by_role("link", name="open report").click()
    staff.get_by_role("link", name=str(Report.objects.get()), exact=True).click()
    staff.get_by_role("button", name="Rename").click()
    staff.get_by_label("New name").fill("Polite")
    staff.get_by_role("button", name="Rename").click()
    expect(table.locator("#table")).to_contain_text("Polite")
