"""What a hint or a review says for one move over another."""

from collections.abc import Mapping
from typing import Any

from games.engine import Move, parse_move
from games.text.cards import SUIT_NAMES, a_rank, card_name, rank_name
from games.text.words import capital, counted, number_word

# By the kind of decision. `move` is the better move and `other` the one that it is set against.
_BY_KIND = {
    "finish": {
        "out": "{Move} empties your hand, so you win the round.",
        "side-out": "{Move} empties your hand, so your side wins the round.",
        "again-and-out": "{Move} gives you another turn, and you can then go out.",
        "finish": "You can't go out on a power card at this table, and {other} would leave you nothing else.",
    },
    "call": {"call": "A play that leaves you {left} needs a call, or you must take {take}."},
    "tempo": {
        "again": "{Move} gives you another turn at once.",
        "again-then": "{Move} gives you another turn, so you can shed your {card} too.",
        "several": "{Move} sheds more at once, and takes you down to {left}.",
        "pass-on": "{Move} passes the penalty to {player}, and saves you from taking {take}.",
        "block": "{Move} blocks the penalty, and saves you from taking {take}.",
        "play": "{Move} takes you down to {left}, while drawing gets you no nearer to going out.",
        "play-drawn": "{Move} fits now, and playing it takes you back down to {left}.",
        "sooner": "{Move} skips {player}, so your own turn comes round sooner.",
    },
    "wild": {
        "save-wild": "{Move} saves your {rank} for a turn when nothing else fits.",
        "last-wild": "{Move} leaves your {rank} as your last card, and you can go out on it in any suit.",
    },
    "power": {
        "save-joker": "{Move} saves your Joker, which fits any suit and can stop someone going out later.",
        "save-take": "{Move} saves your {rank}, to pass on a penalty or to stop someone going out later.",
        "save-block": "{Move} saves your {rank}, to block a penalty later.",
        "save-skip": "{Move} saves your {rank}, to skip someone when it counts.",
        "save-reverse": "{Move} saves your {rank}, to turn play away from someone when it counts.",
        "save-again": "{Move} saves your {rank}, which will give you another turn when it counts.",
        "save-lead": "{Move} saves your {rank}, to lead several cards at once later.",
        "fish": "{Move} keeps your {card} for later, and may bring you {prize}: {count} {hidden} would do.",
    },
    "suit": {
        "longest": "{Move} leaves play in {suit}, your longest suit: you would hold {in_suit}{aside}.",
        "follow": "{Move} leaves you {in_suit} to follow with, where {other} leaves {in_other_suit}{aside}.",
        "long-suit": "{Move} keeps your longest suit together: you would hold {in_suit}{aside}.",
        "alike": "There is little between {move} and {other}, and you would hold {in_suit}{aside}.",
    },
    "shape": {
        "pair": "{Move} keeps your pair of {rank}s, which gives you a way to change suit.",
        "cover": "{Move} leaves you more ways to follow: your hand would match {count} {hidden}, "
        "against {against} after {other}{aside}.",
        "easier": "Your {card} is easier to play later: it matches {count} {hidden}, "
        "and {move} only {against}{aside}.",
        "hold": "{Move} leaves your {card} for later, and it matches {count} {hidden}{aside}.",
        "lone": "{Move} is the last of your {suit}{aside}, and a lone card can be hard to shed later.",
    },
    "stop": {
        "stop-threat": "{player} holds only {holds}, and {move} makes them answer it or take {take}.",
        "stop-sure-threat": "{player} holds only {holds}, and {move} makes them take {take}, "
        "since no card that they could hold answers it.",
        "stop-skip": "{player} holds only {holds}, and {move} skips them.",
        "stop-reverse": "{player} holds only {holds}, and {move} turns play away from them.",
        "stop-order": "{player} holds only {holds}, and {other} would give them the turn.",
        "stop-void": "{player} holds only {holds} and drew on {suit} {ago}, "
        "so asking them for {suit} probably stops them.",
        "stop-named": "{player} holds only {holds} and named {other_suit} {ago}, "
        "so it is safer to ask them for {suit}.",
        "last-named": "{player} holds only {holds} and named {other_suit} {ago}, "
        "so it is safer to leave play in {suit}.",
        "last-switched": "{player} holds only {holds} and switched to {other_suit} {ago}, "
        "so it is safer to leave play in {suit}.",
        "last-void": "{player} holds only {holds} and drew on {suit} {ago}, "
        "so it is safer to leave play in {suit}.",
        "last-scarce": "{player} holds only {holds}, and {move} is harder for them to follow: "
        "{count} {hidden} would go on it, and {against} on {other}.",
    },
    "partner": {
        "partner-turn": "Your partner {player} holds {holds}, and {move} gives them the turn.",
        "partner-skipped": "Your partner {player} holds {holds}, and {other} would skip them too.",
        "partner-penalty": "Your partner {player} holds only {holds}, and the penalty from {other} "
        "could be passed on to them: {count} {hidden} would do it.",
        "partner-named": "Your partner {player} holds {holds} and named {suit} {ago}, "
        "and {move} leaves play in that suit.",
        "partner-switched": "Your partner {player} holds {holds} and switched to {suit} {ago}, "
        "and {move} leaves play in that suit.",
        "partner-void": "Your partner {player} holds {holds} and drew on {other_suit} {ago}, "
        "so it helps them to leave play in {suit}.",
    },
    "read": {
        "void": "{player} drew on {suit} {ago}, so probably has none, and {move} asks them for {suit}.",
        "named": "{player} named {other_suit} {ago}, so probably wants that suit, "
        "and {move} asks them for {suit}.",
    },
    "attack": {
        "threat": "{player} holds {holds}, and {move} makes them answer it or take {take}.",
        "sure-threat": "{player} holds {holds}, and {move} makes them take {take}, "
        "since no card that they could hold answers it.",
        "skip": "{player} holds {holds}, and {move} skips them, giving the turn to a hand of {longer}.",
        "reverse": "{player} holds {holds}, and {move} turns play away from them, to a hand of {longer}.",
        "order": "{player} holds {holds} and would be next after {other}, "
        "while {move} gives the turn to a hand of {longer}.",
    },
    "odds": {
        "scarce": "{Move} is harder for {player} to follow: {count} {hidden} would go on it, "
        "and {against} on {other}.",
        "leaves": "{player} holds {holds} and must then follow {move}, as {count} {hidden} would.",
    },
    "points": {
        "points": "If someone else goes out, {move} leaves {points} against you, "
        "where {other} leaves {against}.",
        "side-points": "If an opponent goes out, {move} leaves {points} in your hand to count against "
        "your side, where {other} leaves {against}.",
    },
}
# Only a hint gives these, since there is no decision to judge.
_FORCED = {
    "only-card": "{Move} is the only card that you can play.",
    "no-answer": "You hold nothing that answers the penalty.",
    "no-card": "No card in your hand fits, so you must draw.",
    "no-power-finish": "You can't go out on {a_rank} at this table.",
}
REASONS = {name: words for group in _BY_KIND.values() for name, words in group.items()} | _FORCED
KIND_OF = {name: kind for kind, group in _BY_KIND.items() for name in group}


def sentence(facts: Mapping[str, Any], player: str, after_instruction: bool = False) -> str:
    """`player` names whoever the reason is about. A hint has just named the move, so it says "this"."""
    move, other = parse_move(facts["move"]), parse_move(facts["other"])
    ours, theirs = _move(move, other, facts["penalty"]), _move(other, move, facts["penalty"])
    if theirs == ours:
        theirs = "the other play"
    if after_instruction:
        ours = "this"
    count, against, rank = facts.get("count", 0), facts.get("against", 0), facts.get("rank", "")
    suit, other_suit = (SUIT_NAMES.get(facts.get(key, ""), "") for key in ("suit", "other_suit"))
    return REASONS[facts["name"]].format(
        player=player,
        move=ours,
        Move=capital(ours),
        other=theirs,
        card=card_name(facts["card"]) if "card" in facts else "",
        rank=rank_name(rank),
        a_rank=a_rank(rank),
        prize=a_rank(rank) + (" or a Joker" if facts.get("jokers") else ""),
        suit=suit,
        other_suit=other_suit,
        in_suit=_spelt(count, suit),
        in_other_suit=_spelt(against, other_suit),
        aside=f", not counting {rank_name(facts['wild'])}s" if "wild" in facts else "",
        count=count or "none",
        against=against or "none",
        hidden="of the cards that you can't see",
        points=counted(count, "point"),
        holds=_spelt(facts.get("holds", 0), "cards"),
        left=_spelt(facts.get("left", 0), "cards"),
        longer=number_word(facts.get("longer", 0)),
        take=facts.get("take"),
        ago="a turn ago" if facts.get("ago") == 1 else f"{number_word(facts.get('ago', 0))} turns ago",
    )


def _move(move: Move, other: Move, penalty: int) -> str:
    """The move as a sentence's subject, by what tells it from the other."""
    if move.action == "pass":
        return "keeping the drawn card"
    if move.action == "draw":
        return "taking the penalty" if penalty else "drawing"
    if move.suit and move.cards == other.cards and move.suit != other.suit:
        return f"naming {SUIT_NAMES[move.suit]}"
    last = f"the {card_name(move.cards[-1])}"
    return last if len(move.cards) == 1 else f"the {number_word(len(move.cards))}-card play ending on {last}"


def _spelt(count: int, plural: str) -> str:
    """Such as "no hearts" and "one card"."""
    return f"{number_word(count)} {plural.removesuffix('s') if count == 1 else plural}"
