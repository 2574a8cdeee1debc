"""What a move does for the seat's own hand."""

from collections.abc import Iterator

from games.bots.hard.choices import Choice
from games.coach.reasons.comparison import Comparison, Merit
from games.engine import Power
from games.engine.cards import RANK, SUITS, Card, Suit

_SAVED = {
    Power.WILD: "save-wild",
    Power.JOKER: "save-joker",
    Power.TAKE: "save-take",
    Power.BLOCK: "save-block",
    Power.SKIP: "save-skip",
    Power.REVERSE: "save-reverse",
    Power.AGAIN: "save-again",
    Power.DUMP: "save-lead",
    Power.RUN: "save-lead",
}


def tempo(pair: Comparison) -> Iterator[Merit]:
    """Getting rid of more cards."""
    view, left = pair.view, len(pair.ours.hand)
    if pair.goes_again and len(pair.better.hand) < min(left, len(pair.worse.hand)):
        yield again(pair)
    elif left >= len(pair.theirs.hand):
        return
    elif view.penalty and not pair.other.cards:
        facts = {"take": pair.to_take(view.penalty, 0)}
        yield Merit("pass-on", facts, "size", pair.ours.turn) if pair.ours.penalty else Merit("block", facts)
    elif len(pair.move.cards) > 1:
        yield Merit("several", {"count": len(pair.move.cards), "left": left}, "size")
    else:
        yield Merit("play-drawn" if view.drawn else "play", {"left": left}, "size")


def again(pair: Comparison) -> Merit:
    then = [card for move in pair.better.moves[1:2] for card in move.cards]
    return Merit("again-then", {"card": then[0]}, "size") if then else Merit("again", {}, "size")


def finish(pair: Comparison) -> Iterator[Merit]:
    """Not being left with only cards that may not go out (R20)."""
    power = pair.rules.power
    stranded = all(map(power.get, pair.theirs.hand)) and not all(map(power.get, pair.ours.hand))
    if stranded and not pair.rules.power_finish and pair.other.cards:
        yield Merit("finish", {}, "size wilds powers")


def savings(pair: Comparison) -> Iterator[Merit]:
    """The power cards that the other move spends."""
    rules, sets = pair.rules, pair.sets
    for card in pair.other.cards:
        power = rules.power[card]
        if not power or pair.held(pair.ours, sets.power[power]) <= pair.held(pair.theirs, sets.power[power]):
            continue
        name = "save-again" if sets.copies[card] & sets.again else _SAVED[power]
        # These two powers do nothing at some tables.
        if (name == "save-block" and not rules.has_penalties) or (
            name == "save-reverse" and len(pair.view.counts) == 2
        ):
            continue
        topics = {"save-wild": "wilds", "save-lead": "suits"}.get(name, "powers")
        if name == "save-wild" and len(pair.ours.hand) == 1 and rules.power_finish:
            name = "last-wild"
        yield Merit(name, {"rank": RANK[card]}, topics)


def waiting(pair: Comparison) -> Merit:
    """For drawing or keeping, where the other move spends no power card."""
    sets, card = pair.sets, pair.other.cards[0]
    powers = pair.unseen(sets.power[Power.WILD] | sets.power[Power.JOKER])
    if powers and pair.move.action == "draw" and not pair.view.penalty:
        return Merit(
            "fish", {"card": card, "count": powers, "rank": pair.rules.wild, "jokers": pair.rules.jokers}
        )
    return Merit("hold", {"card": card, "count": pair.unseen(_goes_on(pair, card)), "wild": pair.rules.wild})


def suits(pair: Comparison) -> Iterator[Merit]:
    ours, theirs = _lengths(pair, pair.ours), _lengths(pair, pair.theirs)
    suit, other_suit, aside = pair.ours.suit, pair.theirs.suit, wild_aside(pair)
    if suit != other_suit and ours[suit] > theirs[other_suit]:
        facts = {"suit": suit, "count": ours[suit], **aside}
        if _longest(ours) == suit:
            yield Merit("longest", facts, "suits")
        else:
            yield Merit("follow", {**facts, "other_suit": other_suit, "against": theirs[other_suit]}, "suits")
    elif (long := _longest(ours)) and ours[long] > max(theirs[long], 1):
        yield Merit("long-suit", {"suit": long, "count": ours[long], **aside}, "suits")


def cover(pair: Comparison) -> Iterator[Merit]:
    """Being able to follow whatever comes."""
    sets = pair.sets
    kept = [card for card in pair.other.cards if card not in pair.move.cards and sets.rank_of[card]]
    for card in kept:
        alike = [one for one in pair.ours.hand if RANK[one] == RANK[card]]
        if len(set(alike)) == len(alike) == 2 > pair.held(pair.theirs, sets.rank_of[card]):
            yield Merit("pair", {"rank": RANK[card]}, "cover")
    count, against = _matched(pair, pair.ours.hand), _matched(pair, pair.theirs.hand)
    if count > against:
        yield Merit("cover", {"count": count, "against": against, "wild": pair.rules.wild}, "cover")
    elif kept and len(pair.move.cards) == 1 and sets.rank_of[pair.move.cards[0]]:
        count, against = (pair.unseen(_goes_on(pair, card)) for card in (kept[0], pair.move.cards[0]))
        if count > against:
            facts = {"card": kept[0], "count": count, "against": against, "wild": pair.rules.wild}
            yield Merit("easier", facts, "cover")


def points(pair: Comparison) -> Iterator[Merit]:
    count, against = (sum(map(pair.rules.points.__getitem__, one.hand)) for one in (pair.ours, pair.theirs))
    if count < against:
        name = "side-points" if pair.rules.partners else "points"
        yield Merit(name, {"count": count, "against": against}, "points")


def following(pair: Comparison) -> dict[str, object]:
    """The suit that the better move leaves, and how much of it the seat would hold."""
    suit = pair.ours.suit
    return {"suit": suit, "count": _lengths(pair, pair.ours)[suit], **wild_aside(pair)}


def wild_aside(pair: Comparison) -> dict[str, str]:
    """Wilds count in no suit, which a sentence must say if the seat would hold one."""
    wilds = pair.sets.power[Power.WILD]
    return {"wild": pair.rules.wild} if pair.held(pair.ours, wilds) or pair.held(pair.theirs, wilds) else {}


def _lengths(pair: Comparison, table: Choice) -> dict[Suit, int]:
    return {suit: pair.held(table, pair.sets.suit[suit]) for suit in SUITS}


def _longest(lengths: dict[Suit, int]) -> Suit | None:
    first, second, *_ = sorted(lengths, key=lambda suit: -lengths[suit])
    return first if lengths[first] > lengths[second] else None


def _goes_on(pair: Comparison, card: Card) -> int:
    """The cards that share its suit or rank."""
    return pair.sets.suit_of[card] | pair.sets.rank_of[card]


def _matched(pair: Comparison, hand: tuple[Card, ...]) -> int:
    cards = 0
    for card in hand:
        if pair.sets.rank_of[card]:
            cards |= _goes_on(pair, card)
    return pair.unseen(cards)
