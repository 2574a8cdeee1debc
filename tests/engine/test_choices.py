"""What a page is told that it may offer is exactly what the engine accepts."""

from random import Random

import pytest

from games.engine import IllegalMove, apply, events, play
from games.engine.cards import without
from games.engine.choices import CardChoice, Followers, calls_due, choices
from tests.support.positions import any_positions, on_turn, table


def offered(view, cards):
    """The play as a page would send it, or None if it would not offer it."""
    known = choices(view)
    lead, last, rest = known.get(cards[0], CardChoice()), known.get(cards[-1], CardChoice()), cards[1:]
    fits = not rest or any(
        any(way.cards[at : at + len(rest)] == rest for at in range(len(way.cards)))
        if way.in_order
        else set(rest) <= set(way.cards)
        for way in lead.followers
    )
    if not lead.leads or not fits or (last.within is not None and len(cards) > last.within):
        return None
    return play(*cards, suit="H" if len(cards) <= last.names_suit_within else None)


def accepted(state, move):
    try:
        return apply(state, move)[1]
    except IllegalMove:
        return None


def check_every_next_card(state, picked, rng):
    view, longer = on_turn(state), []
    for card in sorted(set(without(view.hand, picked))):
        cards = (*picked, card)
        if move := offered(view, cards):
            missed = any(isinstance(event, events.MissedCall) for event in accepted(state, move))
            assert missed == (len(view.hand) - len(cards) in calls_due(view))
            assert not (move.suit and accepted(state, play(*cards)))
            longer.append(cards)
        else:
            assert not any(accepted(state, play(*cards, suit=suit)) for suit in (None, "H"))
    if longer:
        check_every_next_card(state, rng.choice(longer), rng)


@pytest.mark.parametrize("seed", range(25))
def test_a_play_is_offered_if_and_only_if_it_is_legal(seed):
    for state in any_positions(seed, 40):
        check_every_next_card(state, (), Random(seed))


def test_a_run_is_offered_as_its_unbroken_stretches():
    view = on_turn(table("KH 3H 4H 6H KS", "9C", run="K", same_rank=True))
    assert choices(view)["KH"].followers == (
        Followers(("KS",)),
        Followers(("3H", "4H"), in_order=True),
        Followers(("6H",), in_order=True),
    )


def test_a_power_card_cannot_end_a_play_that_goes_out_where_that_is_barred():
    view = on_turn(table("KH 3H JH", "9C", dump="K", power_finish=False))
    assert offered(view, ("KH", "JH", "3H"))
    assert not offered(view, ("KH", "3H", "JH"))
