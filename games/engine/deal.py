"""Dealing a round (R2 to R4)."""

from itertools import count

from games.engine.cards import SUIT, Card, pack
from games.engine.errors import BadRules, Reason
from games.engine.events import Dealt
from games.engine.rules import PLAYERS, Rules
from games.engine.shuffle import shuffled
from games.engine.sides import PARTNERS_SEATS
from games.engine.state import State

FEWEST_LEFT = 6


def cards_in_play(rules: Rules, players: int) -> tuple[Card, ...]:
    one_pack = pack(rules.deck, rules.jokers)
    needed = players * rules.hand_size + FEWEST_LEFT
    return one_pack * max(rules.packs, -(-needed // len(one_pack)))


def start(rules: Rules, players: int, seed: str) -> State:
    if players not in PLAYERS:
        raise BadRules(Reason.PLAYER_COUNT, value=players)
    if rules.partners and players != PARTNERS_SEATS:
        raise BadRules(Reason.PARTNERS_NEED_FOUR, "partners", value=players)
    return deal(rules, seed, 1, (0,) * players)


def deal(rules: Rules, seed: str, round: int, scores: tuple[int, ...]) -> State:
    players = len(scores)
    dealt = players * rules.hand_size
    first = (round - 1) % players
    for shuffles in count():
        cards = shuffled(cards_in_play(rules, players), seed, round, shuffles)
        starter = next((at for at in range(dealt, len(cards)) if not rules.power[cards[at]]), None)
        if starter is not None:
            above, top, below = cards[dealt:starter], cards[starter], cards[starter + 1 :]
            break
    middle = len(below) // 2
    return State(
        rules=rules,
        seed=seed,
        round=round,
        scores=scores,
        hands=tuple(cards[(seat - first) % players : dealt : players] for seat in range(players)),
        stock=below[:middle] + above + below[middle:],
        discards=(top,),
        suit=SUIT[top],
        turn=first,
        shuffles=shuffles + 1,
        history=(Dealt(round, top),),
    )
