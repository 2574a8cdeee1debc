"""Making a move with a finger or a mouse."""

import re

import pytest
from playwright.sync_api import expect

from tests.factories import make_match
from tests.support.browser import assert_accessible
from tests.support.link import Link
from tests.support.table import (
    card,
    expect_live,
    expect_version,
    hand_of,
    holding,
    make_moves,
    play_until,
    position_of,
    seed_where,
    sit,
)


def last_move(match):
    return match.entries.filter(kind="move").last().payload


def test_the_suit_chooser_can_be_cancelled_and_the_named_suit_survives_a_reload(new_page, ann, ben):
    match = make_match(ann, ben, seed=holding("8C"))
    page = sit(new_page, match, ann)
    expect(page).to_have_title(re.compile("Your turn"))
    card(page, "8C").click()
    assert_accessible(page)
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#chooser")).to_be_hidden()
    card(page, "8C").click()
    page.click('[data-suit="D"]')
    expect_version(page, 1)
    page.reload()
    expect(page.locator("#flow .suit")).to_have_class("suit suit-D")
    expect(page).not_to_have_title(re.compile("Your turn"))


def test_tapping_a_card_that_cannot_answer_a_joker_explains_why(new_page, ann, ben):
    match = make_match(
        ann, ben, seed=seed_where(lambda s: "JK" in s.hands[0] and {"2H", "AS"} <= set(s.hands[1]))
    )
    make_moves(match, "play JK")
    page = sit(new_page, match, ben)
    card(page, "2H").click()
    expect(page.locator("#toast")).to_have_text("A 2 can't answer a Joker. Block with an Ace or take 5.")
    expect(page.locator('[data-action="draw"]')).to_have_text("Take 5")
    card(page, "AS").click()
    expect(page.locator(".moment.block")).to_be_visible()
    expect(page.locator("#penalty")).to_have_count(0)


def test_a_drawn_card_can_be_kept(new_page, ann, ben):
    match = make_match(ann, ben, seed=seed_where(lambda state: state.stock[0] == "8H"))
    page = sit(new_page, match, ann)
    page.click('[data-action="draw"]')
    expect(page.locator("#hand [data-playable]")).to_have_count(1)
    page.click("#stock")
    expect(page.locator("#toast")).to_contain_text("You have drawn already")
    page.click('[data-action="pass"]')
    expect_version(page, 2)
    assert "8H" in hand_of(page)


def test_with_two_players_a_7_passes_the_turn_and_a_jack_repeats_it_and_the_log_says_why(new_page, ann, ben):
    match = make_match(
        ann, ben, seed=seed_where(lambda s: s.suit == "H" and "7H" in s.hands[0] and "JH" in s.hands[1])
    )
    first, second = sit(new_page, match, ann), sit(new_page, match, ben)
    card(first, "7H").click()
    expect(second.locator(".moment.reverse span")).to_have_text(re.compile("^With two players"))
    expect(second.locator("#log")).to_contain_text("a reverse passes the turn as usual")
    card(second, "JH").click()
    expect(first.locator(".moment.skip span")).to_have_text(re.compile("^You lost a turn"))
    expect(second.locator("#log")).to_contain_text("Ann lost a turn, so you got another")
    expect(second.locator("#status")).to_have_attribute("data-my-turn", "")


@pytest.mark.parametrize(("last", "deal"), [("8H", 85463), ("2H", 49986), ("7H", 122828)])
def test_going_out_on_a_power_card_asks_for_nothing_and_leaves_nothing_behind(new_page, ann, ben, last, deal):
    options = {"hand_size": 3, "skip": "J", "same_rank": True, "calls": False, "end_at": 2}
    match = make_match(ann, ben, seed=holding("JS", "JH", last, start=deal, **options), **options)
    make_moves(match, "play JS JH")
    page = sit(new_page, match, ann)
    card(page, last).click()
    expect(page.locator("#round")).to_have_text("Round 2 of 2")
    expect(page.locator("#chooser")).to_be_hidden()
    expect(page.locator("#penalty")).to_have_count(0)
    expect(page.locator("#flow.clockwise .suit")).to_have_class(
        f"suit suit-{position_of(match).state.top[-1]}"
    )


def test_a_first_time_player_is_taught_to_call_and_a_missed_call_costs_two_cards(new_page, ann, ben):
    match = make_match(ann, ben, hand_size=4, seed=holding("5H", hand_size=4))
    page = sit(new_page, match, ann)
    expect(page.locator("#call-reminder")).to_contain_text("Press Call first")
    expect(page.locator('[data-action="call"]')).to_have_text("Call 3")
    assert_accessible(page)
    card(page, "5H").click()
    expect(page.locator(".moment.missed")).to_be_visible()
    assert len(hand_of(page)) == 5
    make_moves(match, "draw")
    expect_version(page, 2)
    # The reason outlasts the next move, which a bot would make before it could be read.
    expect(page.locator("#toast")).to_contain_text("You didn’t call, which costs two cards.")


def test_against_bots_alone_the_reminder_stays_on_until_it_is_turned_off(new_page, ann, ben):
    ann.call_taught = True
    ann.save()
    options = {"hand_size": 4, "seed": holding("5H", hand_size=4)}
    expect(sit(new_page, make_match(ann, ben, **options), ann).locator("#call-reminder")).to_be_hidden()
    page = sit(new_page, make_match(ann, bots=1, **options), ann)
    with page.expect_response(
        lambda response: "call_reminder=" not in (response.request.post_data or "call_reminder=")
    ):
        page.get_by_role("button", name="Stop reminding me").click()
    page.reload()
    expect_live(page)
    expect(page.locator("#call-reminder")).to_be_hidden()


def test_twenty_calls_out_of_turn_change_nothing_and_the_real_one_counts(new_page, ann, ben):
    seed = seed_where(lambda s: "JK" in s.hands[1] and s.stock[0] == "8C", hand_size=4)
    match = make_match(ann, ben, hand_size=4, seed=seed)
    page = sit(new_page, match, ben)
    page.click('[data-action="call"]', click_count=20)
    assert match.entries.count() == 1
    make_moves(match, "draw", "pass")
    expect_version(page, 2)
    page.click('[data-action="call"]', click_count=2)
    card(page, "JK").click()
    expect(page.locator(".moment.call")).to_contain_text("Call 3!")
    assert len(hand_of(page)) == 3


def test_over_a_slow_link_a_tap_responds_at_once_and_a_call_with_an_8_is_not_late(server, new_page, ann, ben):
    match = make_match(ann, ben, hand_size=4, seed=holding("8C", hand_size=4))
    with Link(server) as link:
        page = sit(new_page, match, ann, base_url=link.url, reduced_motion="no-preference")
        link.delay = 0.8
        card(page, "8C").click()
        page.click("#chooser-call")
        flying = """() => {
            document.querySelector('[data-suit="H"]').click();
            return document.querySelectorAll('.ghost[data-card="8C"], #hand .thrown').length;
        }"""
        assert page.evaluate(flying) == 2
        expect_version(page, 1)
        assert last_move(match) == "play 8C suit H call"
        assert len(hand_of(page)) == 3


@pytest.mark.parametrize(
    ("options", "cards"),
    [
        ({"same_rank": True}, ["5H", "5S", "5C"]),
        ({"dump": "K"}, ["KH", "9H", "3H"]),
        ({"run": "K"}, ["KH", "3H", "4H"]),
    ],
)
def test_several_cards_are_picked_in_order(new_page, ann, ben, options, cards):
    match = make_match(ann, ben, seed=holding(*cards, **options), **options)
    page = sit(new_page, match, ann)
    for order, name in enumerate(cards, 1):
        card(page, name).click()
        expect(card(page, name)).to_have_text(str(order))
    assert_accessible(page)
    page.get_by_role("button", name="Play 3 cards").click()
    expect_version(page, 1)
    assert last_move(match) == f"play {' '.join(cards)}"


def test_a_first_time_player_is_taught_to_call_while_picking_and_can_play_by_key(new_page, ann, ben):
    options = {"same_rank": True, "hand_size": 5}
    match = make_match(ann, ben, timer=60, seed=holding("5H", "5D", **options), **options)
    page = sit(new_page, match, ann)
    for name in ("5H", "5D"):
        card(page, name).click()
    expect(page.locator("#picker")).to_contain_text(re.compile(r"\d+Press Call first"))
    expect(page.locator("#announcer")).to_contain_text("Press Call first")
    page.keyboard.press("c")
    page.keyboard.press("p")
    expect_version(page, 1)
    assert last_move(match) == "play 5H 5D call"


def test_a_hint_marks_a_move_and_gives_its_reason(new_page, ann):
    page = sit(new_page, make_match(ann, bots=1, seed=holding("5H")), ann)
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".hinted")).to_have_count(1)
    expect(page.locator("#toast")).to_have_text(re.compile(r"^(Play|Draw).*\. \w+ \w+"))


def test_sorting_the_deck_and_the_mute_are_kept(new_page, ann, ben):
    match = make_match(ann, ben, seed=holding("KS", "2D"))
    page = sit(new_page, match, ann)
    assert hand_of(page).index("KS") < hand_of(page).index("2D")
    page.get_by_role("button", name="Mute").click()
    page.get_by_role("button", name="Menu").click()
    assert_accessible(page)
    page.get_by_label("Sort by rank").check()
    expect(page.locator("#hand button").first).to_have_attribute("data-card", re.compile("^2"))
    with page.expect_response(lambda response: "four_colour" in (response.request.post_data or "")):
        page.get_by_label("Four-colour deck").check()
    page.reload()
    assert hand_of(page).index("2D") < hand_of(page).index("KS")
    assert "four-colour" in card(page, "2D").evaluate(
        "card => getComputedStyle(card, '::before').backgroundImage"
    )
    expect(page.get_by_role("button", name="Mute")).to_have_attribute("aria-pressed", "true")


def test_the_bots_pace_is_chosen_in_the_menu(new_page, ann):
    match = make_match(ann, bots=1)
    page = sit(new_page, match, ann)
    page.get_by_role("button", name="Menu").click()
    with page.expect_response("**/preferences/"):
        page.get_by_label("Fast").check()
    assert position_of(match).bot_pace == "fast"


def test_the_call_and_its_reminder_follow_the_tables_rules(new_page, ann, ben):
    options = {"hand_size": 3, "same_rank": True, "call_from": 1, "call_penalty": 4}
    page = sit(new_page, make_match(ann, ben, seed=holding("5H", "5D", **options), **options), ann)
    card(page, "5H").click()
    expect(page.locator("#call")).to_have_text("Call")
    card(page, "5D").click()
    expect(page.locator("#call.due")).to_have_text("Call 1")
    expect(page.locator("#picker")).to_contain_text("four cards")


def test_reactions_show_unless_they_are_muted(new_page, ann, ben):
    match = make_match(ann, ben)
    speaker, listener = sit(new_page, match, ann), sit(new_page, match, ben)

    def say(words):
        speaker.get_by_role("button", name="Reactions").click()
        speaker.get_by_role("button", name=words).click()
        expect(speaker.locator("#announcer")).to_contain_text(words)

    say("Howzit!")
    expect(listener.locator(".bubble")).to_have_text("Howzit!")
    listener.get_by_role("button", name="Menu").click()
    listener.get_by_label("Show reactions").uncheck()
    say("Eish!")
    speaker.click('[data-action="draw"]')
    expect_version(listener, 1)
    expect(listener.locator("#announcer")).not_to_contain_text("Eish!")

    listener.get_by_label("Show reactions").check()
    play_until(match, lambda position: position.over)
    expect(listener.locator("#result")).to_be_attached()
    speaker.get_by_role("button", name="Reactions").click()
    speaker.get_by_role("button", name="One more?").click()
    expect(listener.locator("#toast")).to_have_text("Ann: One more?")


def test_leaving_asks_first_and_hands_the_seat_to_a_bot(new_page, ann, ben):
    match = make_match(ann, ben)
    leaver, stayer = sit(new_page, match, ann), sit(new_page, match, ben)
    leaver.get_by_role("button", name="Menu").click()
    leaver.get_by_role("button", name="Leave the match").click()
    leaver.get_by_role("button", name="Leave", exact=True).click()
    expect(stayer.locator("#seat-0 .mark")).to_have_text("left")
    expect(stayer.locator("#status")).to_have_attribute("data-my-turn", "")
