"""Putting the hard bot's choice into words."""

from collections.abc import Iterator
from typing import TypeAlias

from games.bots.hard.cardsets import CardSet
from games.bots.hard.choices import Choice
from games.bots.hard.network import judge
from games.bots.hard.outlook import Observer
from games.engine import Power, View
from games.engine.cards import RANK, SUIT_NAMES, a_rank, rank_name

# The topics of the outlook that a reason rests on, between spaces, and the reason.
Merit: TypeAlias = tuple[str, str]


def why_forced(view: View, choice: Choice) -> str:
    if not choice.hand:
        return "Goes out" if len(choice.moves) == 1 else "You play again, and can go out"
    if choice.moves[0].cards:
        return "The only card that you can play" if len(view.playable) == 1 else "Gives you another turn"
    return "You can't answer the penalty" if view.penalty else "You have no card to play"


def why_better(observer: Observer, best: Choice, rival: Choice) -> str:
    """Of the true things to say for `best`, the one whose topics the network would miss most."""
    if not best.moves[0].cards:
        saved = (reason for _, reason in _for_keeping(observer, best, rival))
        return next(saved, "That card is worth more in your hand for now")
    ours, theirs = observer.outlook(best), observer.outlook(rival)

    def worth_without(topics: str) -> int:
        return judge(ours._replace(**{topic: getattr(theirs, topic) for topic in topics.split()}).numbers())

    merits = [
        *_for_tempo(observer.view, best, rival),
        *_for_keeping(observer, best, rival),
        *_for_shape(observer, best, rival),
        *_for_attack(observer, best, rival),
    ]
    if merits:
        topics, reason = min(merits, key=lambda merit: worth_without(merit[0]))
        if worth_without(topics) < judge(ours.numbers()):
            return reason
    return "The best odds, all things weighed"


def _for_tempo(view: View, best: Choice, rival: Choice) -> Iterator[Merit]:
    move = best.moves[0]
    if len(best.hand) < len(rival.hand):
        if len(best.moves) > 1:
            yield "size", "Gives you another turn"
        elif len(move.cards) > 1:
            yield "size", f"Sheds {len(move.cards)} cards at once"
        elif view.penalty:
            yield "size", "Passes the penalty on" if best.penalty else "Blocks the penalty"
        else:
            yield "size", "Better played than kept" if view.drawn else "Better to shed a card than to draw"
    points = view.rules.points
    if rival.moves[0].cards and sum(map(points.__getitem__, best.hand)) < sum(
        map(points.__getitem__, rival.hand)
    ):
        yield "points", "Leaves fewer points in your hand"


def _for_keeping(observer: Observer, best: Choice, rival: Choice) -> Iterator[Merit]:
    rules = observer.view.rules
    saved = {rules.power[card]: RANK[card] for card in best.hand}
    for power, cards in observer.sets.power.items():
        if _held(observer, best, cards) > _held(observer, rival, cards):
            if power is Power.WILD:
                yield "wilds", f"Saves your {rank_name(rules.wild)} for later"
            elif power in (Power.DUMP, Power.RUN):
                yield "suits", f"Keeps {a_rank(saved[power])} to lead a longer play"
            else:
                use = "to block with later" if power is Power.BLOCK else "for a better moment"
                yield "powers", f"Keeps {a_rank(saved[power])} {use}"


def _for_shape(observer: Observer, best: Choice, rival: Choice) -> Iterator[Merit]:
    suits, name = observer.sets.suit, SUIT_NAMES[best.suit]
    ours = {suit: _held(observer, best, cards) for suit, cards in suits.items()}
    theirs = {suit: _held(observer, rival, cards) for suit, cards in suits.items()}
    if best.suit != rival.suit and ours[best.suit] > theirs[rival.suit]:
        verb = "Stays in" if best.suit == observer.view.suit else "Switches to"
        which = "your longest suit" if ours[best.suit] == max(ours.values()) else "which you can follow"
        yield "suits", f"{verb} {name}, {which}"
    elif sum(map(bool, ours.values())) > sum(map(bool, theirs.values())):
        yield "suits", "Keeps more suits in your hand"
    if _followed(observer, best) > _followed(observer, rival):
        yield "cover", "Leaves you more ways to follow"
    elif _ranks(best) < _ranks(rival) and len(best.hand) == len(rival.hand):
        yield "cover", "Keeps a pair, to change suit with"
    if max(ours.values()) > max(theirs.values()):
        yield "suits", "Keeps your longest suit together"


def _for_attack(observer: Observer, best: Choice, rival: Choice) -> Iterator[Merit]:
    counts = observer.view.counts
    ours, theirs = (observer.opponent_from(choice.turn, choice.direction) for choice in (best, rival))
    if counts[ours] > counts[theirs]:
        yield "order", "Keeps the turn from a shorter hand"
    if best.penalty > rival.penalty:
        yield "threat reply", f"The next player must answer or take {best.penalty}"
        return
    sets = observer.sets
    for reading in (observer.odds, observer.guess):
        follows = reading(ours).holds(sets.fitting(best.top, best.suit, best.penalty))
        if follows < reading(theirs).holds(sets.fitting(rival.top, rival.suit, rival.penalty)):
            if best.suit != rival.suit and reading(ours).holds(sets.suit[best.suit]) < 0.4:
                yield "reply", f"The next player seems to have no {SUIT_NAMES[best.suit]}"
            else:
                yield "reply", "Harder for the next player to follow"
            return


def _ranks(choice: Choice) -> int:
    return len({RANK[card] for card in choice.hand})


def _held(observer: Observer, choice: Choice, cards: CardSet) -> int:
    return (observer.sets.of(choice.hand) & cards).bit_count()


def _followed(observer: Observer, choice: Choice) -> int:
    """How many unseen cards the hand could follow by suit or rank."""
    cards = 0
    for card in choice.hand:
        if observer.sets.copies[card] & observer.sets.plain:
            cards |= observer.sets.suit_of[card] | observer.sets.rank_of[card]
    return (cards & observer.unseen).bit_count()
