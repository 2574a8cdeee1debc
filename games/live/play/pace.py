"""How long the table pauses for bots and between rounds, in seconds. DURBAN_PACE scales all of it."""

from typing import NamedTuple

from accounts.models import Player

BETWEEN_ROUNDS = 8.0
# One person against bots, with no timer, keeps nobody waiting.
BETWEEN_ROUNDS_ALONE = 60.0
# A round's first turn starts this long after the deal, so that a page has loaded and shown it.
DEAL_SHOWN = 2.5


class BotDelays(NamedTuple):
    usual: float
    after_power: float  # after a penalty, skip, call or the like, which takes time to read


# A card's animation takes 0.38 s, so even the fastest bot lets the last one land.
BOT_DELAYS: dict[str, BotDelays] = {
    Player.BotPace.RELAXED: BotDelays(1.3, 2.0),
    Player.BotPace.NORMAL: BotDelays(0.8, 1.3),
    Player.BotPace.FAST: BotDelays(0.45, 0.85),
}
USUAL_PACE: str = Player.BotPace.NORMAL
# Each change is an entry in the log, so a match takes only so many.
CHANGES_A_MATCH = 30
