import pytest

from games.engine import DRAW
from games.engine.moves import play
from games.live.screens import fragments


@pytest.mark.parametrize(
    ("move", "penalty", "words"),
    [
        (play("3S"), 0, "Play 3 of spades"),
        (play("3S", call=True), 0, "Call and play 3 of spades"),
        (DRAW, 0, "Draw"),
        (DRAW, 5, "Take 5"),
    ],
)
def test_a_hint_says_all_that_the_move_takes(move, penalty, words):
    assert f">{words}. Why<" in fragments.hint(move, "Why", penalty)
