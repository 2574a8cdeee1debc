from dataclasses import replace

import pytest

from games import rooms
from games.engine import DURBAN
from games.models.source import FRIENDS
from games.rooms import Setup
from games.rooms.choosing.setup import BadSetup
from tests.factories import make_match, make_player
from tests.support.rooms import pairs_of

PARTNERS = Setup(replace(DURBAN, partners=True))


@pytest.mark.parametrize(
    ("sides", "dealt"),
    [
        ("AD BC", {"A D", "B C"}),
        ("AB C", {"A B", "C bot"}),
        ("A BC", {"A bot", "B C"}),
        ("A B", {"A bot", "B bot"}),
        ("AB", {"A B", "bot bot"}),
    ],
)
def test_given_sides_sit_opposite_and_bots_complete_them(sides, dealt):
    people = {name: make_player(name) for name in sorted(sides.replace(" ", ""))}
    given = [[people[name] for name in side] for side in sides.split()]
    assert pairs_of(rooms.deal_table(list(people.values()), PARTNERS, FRIENDS, sides=given).match) == dealt


def test_anyone_may_lead_and_either_opponent_may_follow(ann, ben):
    setup = replace(PARTNERS, timer=None)
    matches = [rooms.deal_table([ann, ben], setup, FRIENDS, sides=[[ann], [ben]]).match for _ in range(40)]
    at = [{sat.player_id: sat.seat for sat in match.participants.all()} for match in matches]
    assert len({seats[ann.pk] for seats in at}) >= 3
    assert {(seats[ben.pk] - seats[ann.pk]) % 4 for seats in at} == {1, 3}


def test_with_a_seed_everyone_sits_in_the_order_given(ann, ben):
    match = make_match(ann, ben, bots=2, partners=True)
    assert [sat.player for sat in match.participants.all()] == [ann, ben, None, None]


def test_sides_that_cannot_be_dealt_are_refused(ann, ben):
    three = [ann, ben, make_player("Cat")]
    for setup, sides in ((Setup(), [[ann, ben]]), (PARTNERS, [three]), (PARTNERS, list(zip(three)))):
        with pytest.raises(ValueError, match="Sides are for partners"):
            rooms.deal_table(three, setup, FRIENDS, sides=sides)


@pytest.mark.parametrize("size", [2, 3, 5])
def test_partners_is_for_four_seats(size):
    with pytest.raises(BadSetup, match="exactly four"):
        replace(PARTNERS, size=size)
