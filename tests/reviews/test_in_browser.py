from playwright.sync_api import expect

from games.reviews.models import Review
from tests.factories import make_guest
from tests.support.browser import assert_accessible
from tests.support.reviews import careless_match


def test_a_guest_goes_from_a_result_to_its_review_and_tries_a_moment_again(new_page):
    guest = make_guest()
    match = careless_match(guest)
    page = new_page(player=guest, reduced_motion="reduce")
    page.goto(match.room.get_absolute_url())
    page.get_by_role("link", name="Review").click()
    expect(page.get_by_role("heading", name="Your review")).to_be_visible()
    lesson = page.locator("#lesson")
    expect(lesson.locator(".thumb")).to_be_in_viewport(ratio=1)
    expect(lesson).to_contain_text("Rule of thumb")
    expect(page.locator("#replay")).to_have_count(0)
    reason = lesson.locator(".reason").inner_text()

    lesson.get_by_role("link", name="See it in the replay").click()
    expect(page.locator("[data-told]")).not_to_be_empty()
    page.get_by_text("more moment").click()
    expect(page.locator("#moments .moment").first).to_be_visible()
    page.get_by_role("button", name="Next move").click()
    expect(page.locator(".reading")).to_contain_text(reason)
    assert_accessible(page)
    findings = Review.objects.get().findings
    item = [item for item in findings["moves"] if item["seat"] == 0 and item["kind"]][-1]
    page.locator("#chances circle").last.click(force=True)
    expect(page.get_by_role("slider")).to_have_value(str(item["at"] + 1))

    moment = page.locator(".moment").first
    moment.get_by_role("link", name="Try again").click()
    moment.locator('button[name="move"]').first.click()
    expect(moment).to_contain_text("This time")
    moment.get_by_role("button", name="Try again").click()
    expect(moment).to_contain_text("Your move.")


# Words that were split over two lines, and whatever sticks out of the screen.
UNREADABLE = r"""() => {
    const found = [], range = new Range();
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        for (const word of texts.currentNode.data.matchAll(/\p{L}+/gu)) {
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) found.push(word[0]);
        }
    }
    const { scrollWidth, clientWidth } = document.documentElement;
    if (scrollWidth > clientWidth) {
        const all = [...document.querySelectorAll("body *")];
        const wide = all.filter((one) => one.getBoundingClientRect().right > clientWidth);
        found.push("too wide", ...wide.map((one) => `${one.localName}.${one.getAttribute("class")}`));
    }
    return found;
}"""


def test_a_review_reads_with_large_text(new_page):
    guest = make_guest()
    match = careless_match(guest)
    page = new_page(player=guest, reduced_motion="reduce")
    page.goto(f"/m/{match.slug}/review/")
    expect(page.get_by_role("heading", name="Your review")).to_be_visible()
    for fold in page.locator(".folds > details > summary").all():
        fold.click()
    expect(page.locator("[data-told]")).not_to_be_empty()
    page.locator("#moments .moment").last.get_by_role("link", name="Try again").click()
    expect(page.locator('button[name="move"]').first).to_be_visible()
    for width, size in [(320, "100%"), (390, "150%"), (320, "175%"), (360, "175%")]:
        page.set_viewport_size({"width": width, "height": 740})
        page.evaluate("size => { document.documentElement.style.fontSize = size }", size)
        assert page.evaluate(UNREADABLE) == [], (width, size)
