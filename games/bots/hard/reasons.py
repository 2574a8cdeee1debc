"""What puts one choice ahead of another. games/text/advice.py has the words."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from games.bots.hard.cardsets import CardSet
from games.bots.hard.choices import Choice
from games.bots.hard.network import estimate
from games.bots.hard.outlook import Observer
from games.engine import Power, View
from games.engine.cards import RANK, Rank, Suit
from games.engine.view import fits


class Motive(NamedTuple):
    name: str
    rank: Rank = ""
    suit: Suit = ""
    cards: int = 0


# The Outlook fields that a reason depends on, separated by spaces, and the reason.
Merit: TypeAlias = tuple[str, Motive]


def why_forced(view: View, choice: Choice) -> Motive:
    if not choice.hand:
        return Motive("out" if len(choice.moves) == 1 else "again-and-out")
    if choice.moves[0].cards:
        return Motive("only-card" if len(view.playable) == 1 else "again")
    if fits(view.rules, view.hand[0], view.top, view.suit, view.penalty):
        return Motive("no-power-finish", RANK[view.hand[0]])
    return Motive("no-answer" if view.penalty else "no-card")


def why_better(observer: Observer, best: Choice, rival: Choice) -> Motive:
    """Of the true reasons for `best`, the one whose features add most to the network's estimate."""
    if not best.hand:
        return why_forced(observer.view, best)
    if not best.moves[0].cards:
        return next((reason for _, reason in _for_keeping(observer, best, rival)), Motive("hold"))
    ours, theirs = observer.outlook(best), observer.outlook(rival)

    def standing_without(topics: str) -> int:
        return estimate(ours._replace(**{topic: getattr(theirs, topic) for topic in topics.split()})).standing

    merits = [*_for_tempo(observer.view, best, rival), *_for_keeping(observer, best, rival)]
    # These describe the table after the whole choice, and a hint shows only its first move.
    if len(best.moves) == 1:
        merits += [*_for_shape(observer, best, rival), *_for_attack(observer, best, rival)]
    if best.moves[0].suit and best.moves[0].cards == rival.moves[0].cards:
        named = [merit for merit in merits if merit[1].suit] or [("suits", Motive("name", suit=best.suit))]
        return min(named, key=lambda merit: standing_without(merit[0]))[1]
    if merits:
        topics, reason = min(merits, key=lambda merit: standing_without(merit[0]))
        if not rival.moves[0].cards or standing_without(topics) < estimate(ours).standing:
            return reason
    return Motive("odds" if len(best.moves) == 1 else "again")


def _for_tempo(view: View, best: Choice, rival: Choice) -> Iterator[Merit]:
    move, rules = best.moves[0], view.rules
    if len(best.hand) < len(rival.hand):
        if len(best.moves) > 1:
            yield "size", Motive("again")
        elif len(move.cards) > 1:
            yield "size", Motive("several", cards=len(move.cards))
        elif view.penalty:
            yield "size", Motive("pass-on" if best.penalty else "block")
        else:
            yield "size", Motive("play-drawn" if view.drawn else "play")
    if rival.moves[0].cards and _points(view, best) < _points(view, rival):
        yield "points", Motive("points")
    stranded = all(rules.power[card] for card in rival.hand) and not all(map(rules.power.get, best.hand))
    if stranded and not rules.power_finish and rules.power[move.cards[0]]:
        yield "size wilds powers", Motive("finish", RANK[move.cards[0]])


def _for_keeping(observer: Observer, best: Choice, rival: Choice) -> Iterator[Merit]:
    rules = observer.view.rules
    saved = {rules.power[card]: RANK[card] for card in best.hand}
    for power, cards in observer.sets.power.items():
        if _held(observer, best, cards) > _held(observer, rival, cards):
            if power is Power.WILD:
                yield "wilds", Motive("save-wild", rules.wild)
            elif power in (Power.DUMP, Power.RUN):
                yield "suits", Motive("save-lead", saved[power])
            # Between two players, a reverse that gives no extra turn does nothing.
            elif power is not Power.REVERSE or len(observer.others) > 1 or rules.reverse_again:
                blocks = power is Power.BLOCK and (rules.take or rules.jokers)
                yield "powers", Motive("save-block" if blocks else "save-power", saved[power])


def _for_shape(observer: Observer, best: Choice, rival: Choice) -> Iterator[Merit]:
    suits = observer.sets.suit
    ours = {suit: _held(observer, best, cards) for suit, cards in suits.items()}
    theirs = {suit: _held(observer, rival, cards) for suit, cards in suits.items()}
    if best.suit != rival.suit and ours[best.suit] > theirs[rival.suit]:
        way = "stay" if best.suit == observer.view.suit else "switch"
        longest = ours[best.suit] == max(ours.values())
        yield "suits", Motive(f"{way}-longest" if longest else way, suit=best.suit)
    elif sum(map(bool, ours.values())) > sum(map(bool, theirs.values())):
        yield "suits", Motive("more-suits")
    if _followed(observer, best) > _followed(observer, rival):
        yield "cover", Motive("cover")
    elif _ranks(best) < _ranks(rival) and len(best.hand) == len(rival.hand):
        yield "cover", Motive("pair")
    if max(ours.values()) > max(theirs.values()):
        yield "suits", Motive("long-suit")


def _for_attack(observer: Observer, best: Choice, rival: Choice) -> Iterator[Merit]:
    counts, sets = observer.view.counts, observer.sets
    ours, theirs = (observer.opponent_from(choice.turn, choice.direction) for choice in (best, rival))
    if counts[ours] > counts[theirs]:
        yield "order", Motive("order")
    replies = sets.fitting(best.top, best.suit, best.penalty)
    if best.penalty > rival.penalty:
        yield "threat reply", Motive("threat" if replies else "sure-threat", cards=best.penalty)
        return
    rival_replies = sets.fitting(rival.top, rival.suit, rival.penalty)
    for reading in (observer.odds, observer.guess):
        if reading(ours).holds(replies) < reading(theirs).holds(rival_replies):
            void = best.suit != rival.suit and reading(ours).holds(sets.suit[best.suit]) < 0.4
            yield "reply", Motive("void", suit=best.suit) if void else Motive("hard-to-follow")
            return


def _points(view: View, choice: Choice) -> int:
    return sum(view.rules.points[card] for card in choice.hand)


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
