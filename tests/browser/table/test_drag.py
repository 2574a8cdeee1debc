"""Dragging and flicking a card to the pile."""

import pytest
from playwright.sync_api import expect

from tests.factories import make_match
from tests.support.table import card, expect_version, holding, middle_of, moves_of, sit


def stroke(page, start, end, seconds):
    """A finger's way from one place to another, with its own times, so that the machine's load is no part."""
    touch, steps = page.context.new_cdp_session(page), 6
    began = page.evaluate("Date.now() / 1000")
    for step in range(steps + 1):
        x, y = (one + (other - one) * step / steps for one, other in zip(start, end, strict=True))
        event = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        touch.send("Input.dispatchTouchEvent", event | {"timestamp": began + seconds * step / steps})
    touch.send(
        "Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], "timestamp": began + seconds}
    )


def test_only_a_drag_to_the_pile_or_a_flick_towards_it_plays_the_card(new_page, ann, ben):
    match = make_match(ann, ben, seed=holding("5H"))
    page = sit(new_page, match, ann, has_touch=True)
    start, pile = middle_of(card(page, "5H")), middle_of(page.locator("#pile"))
    part_way = [one + (other - one) * 0.3 for one, other in zip(start, pile, strict=True)]
    stroke(page, start, part_way, seconds=1)
    stroke(page, start, (start[0], start[1] + 90), seconds=0.06)
    assert moves_of(page, match) == []
    expect(page.locator(".dragged")).to_have_count(0)
    stroke(page, middle_of(card(page, "5H")), part_way, seconds=0.05)
    expect_version(page, 1)
    assert moves_of(page, match) == ["play 5H"]


@pytest.mark.parametrize(("name", "move"), [("5H", "play 5H"), ("8C", "play 8C suit D")])
def test_a_mouse_drags_a_card_to_the_pile_and_one_brought_back_is_not_clicked(new_page, ann, ben, name, move):
    match = make_match(ann, ben, seed=holding(name))
    page = sit(new_page, match, ann, reduced_motion="no-preference")
    card(page, name).hover()
    page.mouse.down()
    page.mouse.move(10, 10)
    card(page, name).hover()
    page.mouse.up()
    expect(page.locator("#chooser")).to_be_hidden()
    assert moves_of(page, match) == []
    card(page, name).drag_to(page.locator("#pile"))
    if "suit" in move:
        page.click('[data-suit="D"]')
    expect_version(page, 1)
    assert moves_of(page, match) == [move]
