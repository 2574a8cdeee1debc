import re

from games.models.time_control import DAY
from games.text.cards import card_name
from tests.factories import make_guest, make_match
from tests.support.table import make_moves, play_until, position_of


def test_the_home_page_marks_only_the_games_that_await_you(browser, ann, ben):
    mine, theirs = make_match(ann, ben, timer=DAY), make_match(ben, ann, timer=DAY)
    for path in ("/", "/games/"):
        page = browser(ann).get(path).text
        assert re.findall(r'href="([^"]+)" data-your-turn', page) == [mine.room.get_absolute_url()]
        assert page.index(mine.room.code) < page.index(theirs.room.code)
    assert "data-your-turn" not in browser().get("/games/").text


def test_the_table_says_what_was_missed_and_leads_to_the_next_game(browser, ann):
    guest = make_guest("O'Neil")
    match, other = make_match(ann, guest, timer=DAY, seed="1" * 64), make_match(ann, guest, timer=DAY)
    play_until(match, lambda at: at.awaits == 1)
    assert browser(ann).get(f"/t/{match.room.code}/slow/").context["missed"] == ()
    make_moves(match, "draw")
    strip = browser(ann).get(f"/t/{match.room.code}/slow/").text
    assert re.search(r"Since your last move:</b> O&#x27;Neil (drew|took)", strip)
    assert f'href="{other.room.get_absolute_url()}">Next game' in strip


def test_someone_who_has_not_moved_yet_is_told_the_game_so_far(browser, ann, ben):
    match = make_match(ann, ben, timer=DAY, seed="1" * 64)
    strip = browser(ben).get(f"/t/{match.room.code}/slow/").text
    assert "So far:</b> Round 1 starts" in strip
    assert "last move" not in strip


def test_what_was_missed_names_no_hidden_card_and_is_only_for_those_playing(browser, ann, ben):
    match = make_match(ann, ben, timer=DAY, seed="1" * 64)
    path = f"/t/{match.room.code}/missed/"
    assert len(browser(ben).get(path).context["missed"]) == 1
    make_moves(match, "draw")
    assert "<bdi>Ann</bdi> drew a card" in browser(ben).get(path).text
    assert card_name(position_of(match).state.hands[0][-1]) not in browser(ben).get(path).text
    assert browser(make_guest()).get(path).context["missed"] == ()
    assert browser(ann).post(path).status_code == 405


def test_opting_in_to_forced_moves(browser, ann):
    assert browser().post("/accounts/forced-moves/", {"forced_moves": "on"}).status_code == 403
    for sent in ({"forced_moves": "on"}, {}):
        browser(ann).post("/accounts/forced-moves/", sent)
        ann.refresh_from_db()
        assert ann.forced_moves == bool(sent)
