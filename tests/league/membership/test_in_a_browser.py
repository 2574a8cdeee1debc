from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.league import make_club

NAME = "Samantha Nomvula Naidoo-van der Merwe Jr"


def test_from_a_pasted_list_to_a_phone_of_their_own(new_page, ann):
    club = make_club(ann)
    organiser, newcomer = new_page({"width": 360, "height": 640}, ann), new_page()
    organiser.goto(f"{club.get_absolute_url()}members/")
    organiser.get_by_role("link", name="List members by name").click()
    organiser.get_by_label("Names").fill(f"Friday:\n1. {NAME}\n2. Ann")
    organiser.get_by_role("button", name="List them").click()
    expect(organiser.get_by_label("Names")).to_have_value("Friday:")
    assert_accessible(organiser)
    organiser.get_by_role("link", name="Back to the members").click()
    organiser.get_by_role("link", name=f"Manage {NAME}").click()
    organiser.get_by_text("Send them a personal link").click()
    organiser.get_by_role("button", name="Make the link").click()
    newcomer.goto(organiser.get_by_label("The personal link", exact=True).input_value())
    newcomer.get_by_role("button", name="Yes, that’s me").click()
    expect(newcomer.get_by_role("heading", name=club.name)).to_be_visible()
    assert [member.listed for member in club.members.filter(player__nickname=NAME)] == [False]
