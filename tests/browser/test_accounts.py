from dataclasses import replace

import pytest
from playwright.sync_api import expect

from games.engine import DURBAN, start
from tests.factories import make_guest, make_match
from tests.support.browser import DESKTOP, assert_accessible
from tests.support.results import BOT, PASSWORD, ended, member, script
from tests.support.table import card, expect_live, expect_version, hand_of, sit, take_turn


def make(page, move):
    if move.action != "play":
        page.click(f'[data-action="{move.action}"]')
        return
    if move.call:
        page.click('[data-action="call"]')
    card(page, move.cards[0]).click()
    if move.suit:
        page.click(f'[data-suit="{move.suit}"]')


def log_in(page, name):
    page.get_by_label("Name or e-mail").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()


def test_a_guest_wins_signs_up_and_finds_the_match_and_the_win(new_page):
    seed, moves = script(DURBAN, (1, 2))
    guest = make_guest()
    match = make_match(guest, bots=1, seed=seed)
    page = sit(new_page, match, guest, reduced_motion="reduce")
    for number, (seat, move, _) in enumerate(moves):
        if seat == 0:
            expect_version(page, number)
            make(page, move)

    page.locator("#result").get_by_role("link", name="Sign up").click()
    page.get_by_label("Name").fill("Zoë M")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    expect(page.locator("#result .mine")).to_contain_text("Zoë M")
    page.goto("/leaderboard/")
    expect(page.locator("tr.mine > *")).to_have_text(["1", "Zoë M", "1"])
    page.locator("tr.mine a").click()
    page.locator(".history a.played").click()
    expect(page).to_have_url(match.get_absolute_url())
    expect(page.get_by_role("heading", level=1)).to_have_text("Zoë M won")


def test_a_guest_who_logs_in_from_another_tab_plays_on(new_page, ann, ben):
    guest = make_guest("Zodwa")
    match = make_match(guest, ben)
    table, opponent = sit(new_page, match, guest), sit(new_page, match, ben)
    hand, tab = hand_of(table), table.context.new_page()
    tab.goto("/accounts/login/")
    with table.expect_event("load"):
        log_in(tab, "ann")
    expect_live(table)
    expect(opponent.locator("#seat-0")).to_contain_text("Ann")
    assert hand_of(table) == hand
    take_turn(table)


def test_logging_out_closes_that_logins_sockets_and_no_others(new_page, ann, ben):
    match = make_match(ann, ben)
    shared, own = sit(new_page, match, ann), sit(new_page, match, ann)
    own.evaluate("window.neverReloaded = true")
    tab = shared.context.new_page()
    tab.goto("/accounts/settings/")
    tab.get_by_role("button", name="Log out").click()
    expect(shared.locator("#hand button")).to_have_count(0)
    take_turn(own)
    assert own.evaluate("window.neverReloaded")


def test_a_ban_closes_the_players_sockets_and_says_why(new_page, ann, ben):
    table = sit(new_page, make_match(ann, ben, member("Cat")), ann)
    staff = new_page(DESKTOP, member("Boss", is_staff=True, is_superuser=True))
    staff.goto("/admin/accounts/player/?q=ann")
    staff.locator(".action-select").check()
    staff.select_option("[name=action]", "ban")
    staff.get_by_role("button", name="Go", exact=True).click()
    staff.get_by_role("button", name="Yes, I’m sure").click()
    expect(table.locator("html")).to_have_attribute("data-connection", "stopped")
    expect(table.locator("#offline")).to_contain_text("banned this account")
    table.goto("/")
    expect(table.get_by_role("link", name="Log in")).to_be_visible()


def test_the_replay_steps_by_keys_buttons_and_slider_with_every_hand_face_up(new_page, ann):
    rules = replace(DURBAN, end_at=2)
    match = ended(ann, BOT, BOT, rules=rules)
    page = new_page()
    page.goto(match.get_absolute_url())
    told, slider = page.locator("[data-told]"), page.get_by_role("slider")

    def hands():
        read = "fans => fans.map(fan => [...fan.children].map(card => card.dataset.card).sort())"
        return page.eval_on_selector_all(".hands .fan", read)

    dealt = [sorted(hand) for hand in start(rules, 3, match.seed).hands]
    expect(told).to_contain_text("Round 1 starts")
    assert hands() == dealt
    page.keyboard.press("ArrowRight")
    expect(told).to_contain_text("Ann")
    assert hands()[0] != dealt[0]
    page.get_by_role("button", name="Previous move").click()
    assert hands() == dealt
    slider.press("End")
    expect(told).to_contain_text("The match is over.")
    left = [sum(rules.points[name] for name in hand) for hand in hands()]
    assert left == [score.points for score in match.score_sheet()[-1]]
    page.get_by_role("button", name="Play").click()
    expect(page.locator("[data-counter]")).to_contain_text("Round 1")


@pytest.mark.parametrize("viewport", [(360, 640), DESKTOP])
def test_the_pages_fit_and_axe_finds_nothing(new_page, ann, viewport):
    boss = member("W" * 20, is_staff=True, is_superuser=True)
    match = ended(boss, ann, make_guest("M" * 20), BOT, rated=True, left=[ann])
    own = ["/leaderboard/?board=durban", boss.get_absolute_url(), match.get_absolute_url()]
    own += [f"/accounts/{name}/" for name in ("settings", "delete", "email", "password/change")]
    if viewport == DESKTOP:
        own += ["/admin/games/match/", f"/admin/games/match/{match.pk}/change/", "/admin/accounts/player/"]
    guests = ["/leaderboard/", "/t/ABCDEF/other-browser/"]
    guests += [f"/accounts/{name}/" for name in ("signup", "login", "password/reset")]
    for player, paths in ((boss, own), (make_guest(), guests)):
        page = new_page(viewport, player)
        for path in paths:
            assert page.goto(path).ok
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path
            assert_accessible(page)


def test_a_new_code_leaves_the_table_playable_and_other_browsers_can_be_logged_out(new_page, ben):
    guest = make_guest("Zodwa")
    match = make_match(guest, ben)
    page = new_page(player=guest, viewport=(360, 640), reduced_motion="reduce")
    page.goto(f"/accounts/signup/?next={match.room.get_absolute_url()}")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    expect_live(page)
    strip = page.get_by_label("Your recovery code")
    box = strip.bounding_box()
    assert box["y"] + box["height"] <= page.locator("#table").bounding_box()["y"]
    strip.get_by_role("button", name="Copy").click()
    expect(strip).to_contain_text("Copied")
    strip.get_by_role("button", name="I have it").click()
    expect(strip).to_have_count(0)

    guest.refresh_from_db()
    other, tab = sit(new_page, match, guest), page.context.new_page()
    tab.goto("/accounts/settings/")
    tab.get_by_text("Other browsers", exact=True).click()
    with page.expect_event("load"):
        tab.get_by_role("button", name="Log other browsers out").click()
    expect(other.locator("#hand button")).to_have_count(0)
    expect_live(page)
    take_turn(page)
