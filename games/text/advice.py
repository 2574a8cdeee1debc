"""What a hint or a review says for one move over another."""

from games.engine.cards import Rank, Suit
from games.text.cards import SUIT_NAMES, a_rank, rank_name

# Each describes the better move.
REASONS = {
    "out": "Goes out",
    "again-and-out": "You play again, and can go out",
    "only-card": "The only card that you can play",
    "no-answer": "You can't answer the penalty",
    "no-card": "You have no card to play",
    "no-power-finish": "You can't go out on {a_rank} at this table",
    "call": "A call saves you from drawing {cards}",
    "again": "Gives you another turn",
    "several": "Sheds {cards} at once",
    "pass-on": "Passes the penalty on",
    "block": "Blocks the penalty",
    "play-drawn": "Better played than kept",
    "play": "Better to shed a card than to draw",
    "hold": "That card is worth more in your hand for now",
    "points": "Leaves fewer points in your hand",
    "save-wild": "Saves your {rank} for later",
    "save-lead": "Keeps {a_rank} to lead a longer play",
    "save-block": "Keeps {a_rank} to block with later",
    "save-power": "Keeps {a_rank} for a better moment",
    "finish": "Spends {a_rank}, which you can't go out on",
    "stay-longest": "Stays in {suit}, your longest suit",
    "stay": "Stays in {suit}, which you can follow",
    "switch-longest": "Switches to {suit}, your longest suit",
    "switch": "Switches to {suit}, which you can follow",
    "name": "Naming {suit} gives the best odds",
    "more-suits": "Keeps more suits in your hand",
    "long-suit": "Keeps your longest suit together",
    "cover": "Leaves you more ways to follow",
    "pair": "Keeps a pair, to change suit with",
    "order": "Keeps the turn from a shorter hand",
    "threat": "The next player must answer or take {count}",
    "sure-threat": "The next player must take {count}",
    "void": "The next player seems to have no {suit}",
    "hard-to-follow": "Harder for the next player to follow",
    "odds": "The best odds, all things weighed",
}


def reason(name: str, rank: Rank = "", suit: Suit = "", cards: int = 0) -> str:
    return REASONS[name].format(
        rank=rank_name(rank),
        a_rank=a_rank(rank),
        suit=SUIT_NAMES.get(suit),
        count=cards,
        cards="a card" if cards == 1 else f"{cards} cards",
    )
