import pytest

from games import live
from games.bots import RUNGS
from games.ladder.climbing import LADDER, first_unbeaten, rungs_of
from games.models import Match
from games.players.deletion import delete_account
from games.players.export import export
from games.players.guests import merge_guest
from games.standings import count_match, void_match
from tests.factories import make_guest
from tests.support.results import BOT, ended

pytestmark = pytest.mark.django_db

FIRST, SECOND = RUNGS[0].level, RUNGS[1].level


def bout(player, level=FIRST, **how):
    match = ended(player, BOT, source=LADDER.name, counted=False, **how)
    match.participants.filter(player=None).update(bot_level=level)
    return match


def win(player, level=FIRST):
    count_match((match := bout(player, level)).pk)
    return match


def rung(player):
    return first_unbeaten(rungs_of(player)).number


def test_a_visitor_starts_on_the_first_rung_with_one_match_and_no_hints(client, django_user_model):
    assert "Play Shongololo" in client.get("/ladder/").text
    assert not django_user_model.objects.exists()
    table = client.post("/ladder/", {"bot": FIRST}).url
    assert client.post("/ladder/", {"bot": FIRST}).url == table
    match = Match.objects.get()
    assert (match.participants.get(player=None).name, match.policy.hints) == ("Shongololo", False)
    assert [client.post("/ladder/", {"bot": bot}).status_code for bot in (SECOND, "hard", "")] == [409] * 3
    assert client.put("/ladder/").status_code == 405
    live.finish(match)
    assert "Play Shongololo again" in client.get(f"{table}after/").text
    assert "<small>Next rung</small> <b>Shongololo</b>" in client.get("/").text


def test_each_win_unlocks_the_next_bot_up_to_the_top(browser, ann):
    for number, beaten in enumerate(RUNGS, 1):
        assert rung(ann) == number
        win(ann, beaten.level)
    assert "You have beaten all 8" in browser(ann).get("/ladder/").text
    assert browser(ann).post("/ladder/", {"bot": SECOND}).status_code == 302


def test_losing_leaving_or_being_played_for_unlocks_nothing(ann):
    helped = bout(ann)
    helped.entries.filter(number=1).update(actor="bot")
    for match in (bout(ann, places=(2, 1)), bout(ann, left=[ann]), bout(ann, aborted=True), helped):
        count_match(match.pk)
    ended(ann, BOT)
    assert rung(ann) == 1


def test_a_void_takes_the_rung_back(browser, ann):
    first = win(ann)
    win(ann, SECOND)
    void_match(first)
    assert rung(ann) == 1
    assert browser(ann).post("/ladder/", {"bot": SECOND}).status_code == 409


def test_a_guests_climb_joins_the_account_and_goes_with_it(ann):
    guest = make_guest()
    for player, level in ((ann, FIRST), (guest, FIRST), (guest, SECOND)):
        win(player, level)
    merge_guest(guest, ann)
    assert (rung(ann), rung(guest), len(export(ann)["ladder_wins"])) == (3, 1, 3)
    delete_account(ann)
    assert rung(ann) == 1


def test_it_is_reached_from_your_own_page_which_the_header_marks(browser):
    client = browser(make_guest())
    assert 'href="/ladder/"' in client.get("/you/").text
    assert 'href="/you/" aria-current="true"' in client.get("/ladder/").text
