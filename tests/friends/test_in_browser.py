"""Friends and the alerts that carry their requests, in two browsers."""

import pytest
from playwright.sync_api import expect

from games.friends import friendships, invitations
from tests.factories import make_finished_match, make_match, make_room
from tests.support.browser import DESKTOP, PHONE, assert_accessible
from tests.support.table import expect_live, sit

# The controls and cards that the folded alerts lie over.
COVERED = """() => {
  const a = document.querySelector("#alerts .folded span").getBoundingClientRect();
  return [...document.querySelectorAll("#table :is(button, a, [data-card], #status)")].filter((element) => {
    const b = element.getBoundingClientRect();
    const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    return across > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  }).map((element) => element.outerHTML);
}"""


@pytest.fixture
def friends(server, ann, ben):
    friendships.ask(ann, ben)
    friendships.accept(ben, ann)


def press(scope, name):
    scope.get_by_role("button", name=name).click()


def test_a_newcomer_follows_a_link_is_accepted_and_plays_a_challenge(new_page, ann):
    host, newcomer = new_page(player=ann), new_page()
    host.goto("/friends/")
    newcomer.goto(host.get_by_label("Your friend link").input_value())
    assert_accessible(newcomer)
    host.goto("/rules/")
    newcomer.get_by_label("Your name").fill("Zanele")
    press(newcomer, "Add as a friend")

    expect(host.locator("#alerts")).to_contain_text("Zanele (guest) wants to be your friend")
    press(host, "Accept")
    expect(host.locator("#alerts li")).to_have_count(0)
    host.get_by_role("link", name="Friends", exact=True).click()
    assert_accessible(host)
    press(host, "Challenge Zanele to a live game")
    expect(host.locator("#status")).to_have_text("Waiting for Zanele to accept your challenge.")

    newcomer.goto("/leaderboard/")
    press(newcomer.locator("#alerts"), "Accept")
    for page in (host, newcomer):
        expect(page.locator("#status")).to_have_attribute("data-phase", "playing")


def test_an_invitation_made_while_the_link_was_down_arrives_and_goes_with_its_room(
    server, new_page, ann, ben, friends
):
    room = make_room(ann, bots=1)
    host, friend = sit_in(new_page, room, ann), new_page(player=ben)
    links = []
    friend.route_web_socket("**/socket/", lambda dead: links.append(dead))
    friend.goto("/rules/")
    press(host, "Invite Ben")
    expect(host.locator("#invite-friends")).to_contain_text("Invited")
    friend.route_web_socket("**/socket/", lambda link: link.connect_to_server())
    links[0].close()
    expect(friend.locator("#alerts")).to_contain_text("Ann invites you")
    press(host, "Start the match")
    expect(friend.locator("#alerts li")).to_have_count(0)


def sit_in(new_page, room, player):
    page = new_page(player=player)
    page.goto(room.get_absolute_url())
    expect_live(page)
    return page


def test_at_a_table_an_alert_moves_and_covers_nothing_until_it_is_opened(new_page, ann, ben, friends):
    page = sit(new_page, make_match(ben, bots=3), ben)
    before = page.locator("#controls").bounding_box()
    invitations.challenge(ann, ben, 15)
    folded = page.locator("#alerts .folded")
    expect(folded).to_contain_text("Ann challenges you")
    assert page.locator("#controls").bounding_box() == before
    for width, height in (PHONE[::-1], DESKTOP, (320, 568), PHONE):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function(f"() => innerWidth === {width} && !({COVERED})().length")
    folded.click()
    assert_accessible(page)
    page.get_by_role("button", name="Put this away").last.click()
    expect(page.locator("#alerts")).not_to_contain_text("challenges")


def test_an_opponent_is_added_from_the_result(new_page, ann, ben):
    page = sit_in(new_page, make_finished_match(ann, ben, end_by="rounds", end_at=1).room, ann)
    press(page, "Add Ben as a friend")
    expect(page.locator("#after")).to_contain_text("Asked Ben")
    assert friendships.requests_to(ben.pk).get().sender == ann


def test_an_open_friends_page_shows_a_request_and_then_the_friend(new_page, ann, ben):
    asker, asked = new_page(player=ann), new_page(player=ben)
    for page in (asker, asked):
        page.goto("/friends/")
    friendships.ask(ann, ben)
    expect(asked.locator("#friends-page")).to_contain_text("Wants to be your friend")
    friendships.accept(ben, ann)
    expect(asker.locator("#friends")).to_contain_text("Ben")
    expect(asked.locator("#friends")).to_contain_text("Ann")
    expect(asked.locator("#alerts li")).to_have_count(0)
