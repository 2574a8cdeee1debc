"""What a partners' table sends to each seat."""

import re
from dataclasses import replace

import pytest
from django.utils.html import strip_tags

from games.engine import DURBAN
from games.live.play.change import Change
from games.live.play.position import Terms, opening
from games.live.screens.screen import Screen
from games.live.tables.audience import Audience
from games.models import TimeControl
from tests.live.test_audience import ROOM, Page

RULES = replace(DURBAN, partners=True, end_by="rounds", end_at=2)


def dealt(rules=RULES):
    terms = Terms(1, 1, "slug", rules, "1" * 64, TimeControl(15), ("",) * 4, frozenset(range(4)))
    change = Change(opening(terms), 0.0)
    change.deal()
    return change


def played(wanted, rules=RULES, leavers=()):
    change = dealt(rules)
    for seat in leavers:
        change.leave(seat, "player")
    while not wanted(change.position):
        change.step("player")
    return change.position


def words(position, seat):
    html = Screen(ROOM, position).whole(None if seat is None else seat + 1, "suit")
    return " ".join(strip_tags(html.replace("<", " <")).split())


@pytest.mark.parametrize(("seat", "partner"), [(0, 2), (1, 3), (2, 0), (3, 1)])
def test_each_seat_is_told_its_partner_in_words(seat, partner):
    table = words(dealt().position, seat)
    assert re.findall(r"(P\d) Partner", table) == [f"P{partner}"]
    assert f"You and P{partner} against P{1 - seat % 2} and P{3 - seat % 2}" in table


def test_a_spectator_is_told_everyones():
    pairs = re.findall(r"P(\d) with P(\d)", words(dealt().position, None))
    assert sorted(map("".join, pairs)) == ["02", "13", "20", "31"]


def test_no_frame_shows_a_card_but_the_readers_own_and_the_top_one_until_a_round_ends():
    change, audience = dealt(), Audience()
    audience.watchers = [Page(player_id) for player_id in (1, 2, 3, 4, None)]
    own_cards_seen = 0
    while not change.position.over:
        audience.show(ROOM, change.position, change.happenings)
        state = change.position.shown
        for page in audience.watchers if not change.position.ended_round else ():
            shown = set(re.findall(r'data-card="(\w+)"', page.frame)) - {state.top}
            assert shown <= set(() if page.seat is None else state.hands[page.seat])
            own_cards_seen += len(shown)
        change = Change(change.position, 0.0)
        change.step("player")
    assert own_cards_seen


def test_the_pause_adds_up_the_losers_hands_and_does_not_count_the_winners_partners():
    position = played(lambda position: position.paused)
    ended, table = position.ended_round, words(position, None)
    first, second = sorted((ended.winner, (ended.winner + 2) % 4))
    assert f"P{first} and P{second} won it" in table
    assert f"went out, so P{first} and P{second} won round 1" in table
    added = list(map(int, re.findall(r"\+(\d+)", table.partition("won it")[2])))
    assert (len(added), sum(added), table.count("Not counted")) == (2, max(ended.points), 1)
    # The same deal and names with no partners: nothing cached for one table may reach the other.
    ordinary = words(played(lambda position: position.paused, replace(RULES, partners=False)), None)
    assert not re.search("Partner|with P|Not counted|went out, so", ordinary)


def test_the_result_is_the_sides_except_for_a_leaver():
    one_round = replace(RULES, end_at=1)
    position = played(lambda position: position.over, one_round)
    winner = position.ended_round.winner
    partner, loser = (winner + 2) % 4, (winner + 1) % 4
    assert f"You and P{partner} win!" in words(position, winner)
    assert f"P{winner % 2} and P{winner % 2 + 2} win Your side lost" in words(position, loser)
    position = played(lambda position: position.over, one_round, leavers=[partner])
    assert "You win!" in words(position, winner)
    assert f"P{winner} wins You left, so it is a loss for you" in words(position, partner)
