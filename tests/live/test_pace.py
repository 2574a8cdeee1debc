"""How long the table waits for bots, for the deal and between rounds."""

import pytest
from django.urls import reverse

from games.live.play.change import Change
from games.live.play.pace import CHANGES_A_MATCH, DEAL_SHOWN
from tests.factories import make_match
from tests.support.clockwork import Table
from tests.support.table import position_of

AGAINST_A_BOT = ("", "normal")


def wait_for_the_bot(bot_pace):
    table = Table(AGAINST_A_BOT)
    table.do(Change.set_pace, bot_pace)
    table.play_until(lambda at: not at.person_on_turn)
    return table.position.due - table.now


def test_each_pace_is_quicker_than_the_one_before():
    assert wait_for_the_bot("relaxed") > wait_for_the_bot("normal") > wait_for_the_bot("fast") > 0.38


def test_a_change_of_pace_gives_no_more_time_and_cannot_fill_the_log():
    table = Table(AGAINST_A_BOT)
    deadline = table.position.deadline
    for bot_pace in ["fast", "fast", "relaxed"] * CHANGES_A_MATCH:
        table.do(Change.set_pace, bot_pace, after=0.1)
    assert (table.position.deadline, len(table.entries)) == (deadline, 1 + CHANGES_A_MATCH)


def test_every_rounds_first_turn_starts_once_the_deal_has_been_shown():
    table = Table(timer=7, end_at=2)
    assert table.position.due == table.now + DEAL_SHOWN + 7
    table.play_until(lambda at: at.paused)
    table.wait()
    assert table.position.due == table.now + DEAL_SHOWN + 7


@pytest.mark.parametrize(
    ("bots", "timer", "pause"), [(AGAINST_A_BOT, None, 60), (AGAINST_A_BOT, 15, 8), (("", ""), None, 8)]
)
def test_only_one_person_with_no_timer_has_a_minute_between_rounds(settings, bots, timer, pause):
    settings.PACE = 0.5
    table = Table(bots, timer, end_at=2)
    table.play_until(lambda at: at.paused)
    assert table.position.due - table.now == pause / 2


def test_a_tap_deals_on_at_once():
    table = Table(AGAINST_A_BOT, None, end_at=2)
    table.play_until(lambda at: at.paused)
    assert table.do(Change.carry_on, 0) == ["continue", "deal"]


def test_the_pace_chosen_is_in_the_log_of_this_match_and_the_next_but_not_of_one_with_others(
    client, ann, ben
):
    alone, together = make_match(ann, bots=1), make_match(ann, ben, bots=1)
    client.force_login(ann)
    assert client.post(reverse("preferences"), {"sort_by": "suit", "bot_pace": "warp"}).status_code == 400
    for sent in ({"bot_pace": "fast"}, {"bot_pace": "fast"}, {}):
        client.post(reverse("preferences"), {"sort_by": "suit", "touched": "bot_pace", **sent})
    matches = [alone, make_match(ann, bots=2), together, make_match(ann, ben)]
    assert [position_of(match).bot_pace for match in matches] == ["fast", "fast", "normal", "normal"]
    assert alone.entries.count() == 2
