"""What cards, and their powers, are called."""

from games.engine import Power, Rules
from games.engine.cards import JOKER, RANK, SUIT, Card, Rank

SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_RANK_NAMES = {"J": "Jack", "Q": "Queen", "K": "King", "A": "Ace", RANK[JOKER]: "Joker"}
_BADGES = {
    Power.WILD: "Wild",
    Power.SKIP: "Skip",
    Power.REVERSE: "Reverse",
    Power.DUMP: "Dump",
    Power.RUN: "Run",
    Power.AGAIN: "Again",
    Power.BLOCK: "Block",
}


def rank_name(rank: Rank) -> str:
    return _RANK_NAMES.get(rank, rank)


def a_rank(rank: Rank) -> str:
    """The rank as it stands in a sentence: "a 2", "an 8", "a Joker"."""
    return f"{'an' if rank in ('8', 'A') else 'a'} {rank_name(rank)}"


def card_name(card: Card) -> str:
    return "Joker" if card == JOKER else f"{rank_name(RANK[card])} of {SUIT_NAMES[SUIT[card]]}"


def badge(card: Card, rules: Rules) -> str:
    """The mark for the card's power at this table. An ordinary card has none, nor an Ace with no use."""
    match rules.power[card]:
        case None:
            return ""
        case Power.TAKE:
            return f"+{rules.take_amount}"
        case Power.JOKER:
            return f"+{rules.joker_amount}"
        case Power.BLOCK if not rules.has_penalties:
            return ""
        case power:
            return _BADGES[power]
