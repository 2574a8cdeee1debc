import pytest

from games.engine import view_of
from games.text.prompts import prompt
from tests.support.positions import after, table


@pytest.mark.parametrize(
    ("held", "words"),
    [
        ("9H KH", "You must take 2 cards"),
        ("AS KH", "Block it or take 2"),
        ("2S KH", "Pass it on or take 2"),
        ("2S AS", "Block, pass it on or take 2"),
    ],
)
def test_under_a_penalty_the_status_names_what_this_hand_can_do(held, words):
    assert prompt(view_of(after(table("2H 4D", held), "play 2H"), 1)) == words
