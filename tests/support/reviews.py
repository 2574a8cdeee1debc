"""Matches with something for the coach to say."""

from games.live import api
from tests.factories import make_match

HTMX = {"HX-Request": "true"}


def play_as(match, level, actor="player"):
    """Plays a match to its end, with that bot choosing the people's moves. They are logged as `actor`'s."""

    def decide(change):
        while not change.position.over:
            if change.position.person_on_turn:
                change.step(actor, level)
            else:
                change.step("bot")

    api._submit(match, decide)
    return match


def careless_match(player, bots=1, **settings):
    """The player starts by drawing cards that they have no need of, so any coach finds slips."""
    match = make_match(player, bots=bots, seed="7" * 64, **settings)

    def decide(change):
        while not (position := change.position).over:
            if not position.person_on_turn:
                change.step("bot")
                continue
            view = position.view(0)
            careless = "pass" if view.can_pass else "draw" if view.can_draw else None
            if careless and position.moves < 12:
                change.move(0, position.moves, careless)
            else:
                change.step("player", "greedy")

    api._submit(match, decide)
    return match
