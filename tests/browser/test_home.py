"""The home page and the header, on a small phone."""

from playwright.sync_api import expect

from games import rooms
from games.rooms.matchmaking import quick
from tests.factories import make_guest, make_room
from tests.support.legibility import resize
from tests.support.results import BOT, ended

TWO_SCREENS = 1280
WORDS_IN = """(link) => {
    const range = document.createRange();
    range.selectNode(link.lastChild);
    return range.getBoundingClientRect().toJSON();
}"""


def test_a_new_sites_home_page_is_two_screens_and_its_lists_appear_as_they_fill(new_page, ann):
    page = new_page((360, 640))
    page.goto("/")
    page.evaluate("document.fonts.ready")
    assert page.evaluate("document.documentElement.scrollHeight") <= TWO_SCREENS
    expect(page.get_by_role("button", name="Play now")).to_be_in_viewport(ratio=1)
    for words in ("Change the game", "Play with friends", "Quick match"):
        expect(page.get_by_text(words)).to_be_visible()
    expect(page.get_by_label("room code")).to_be_visible()
    tables, leaders = (page.get_by_role("region", name=name) for name in ("Public tables", "Top five"))
    for empty in (tables, leaders, page.locator("#headcount")):
        expect(empty).to_be_hidden()

    room = make_room(ann, public=True)
    ended(ann, BOT)
    quick.ask(make_guest(), "durban", 4)
    expect(page.locator("#headcount")).to_have_text("1 searching")
    expect(tables).to_contain_text("Durban with Ann")
    expect(leaders).to_contain_text("Ann")
    rooms.close(room)
    expect(tables).to_be_hidden()


def test_the_five_places_are_named_on_one_line_and_fit_a_thumb(new_page, ann):
    for player in (make_guest(), ann):
        page = new_page(player=player)
        page.goto("/you/")
        page.evaluate("document.fonts.ready")
        links = page.get_by_role("navigation", name="Site").get_by_role("link").all()
        assert len(links) == 5
        for width, height in [(320, 568), (360, 640), (390, 844), (844, 390)]:
            resize(page, width, height)
            assert page.get_by_role("banner").bounding_box()["height"] <= 56
            for link in links:
                box, words = link.bounding_box(), link.evaluate(WORDS_IN)
                assert min(box["width"], box["height"]) >= 44
                assert words["height"] >= 12
                assert box["x"] <= words["left"] < words["right"] <= box["x"] + box["width"] <= width
