"""What a move does to opponents: whoever it gives the turn or keeps it from, and any with one card."""

from collections.abc import Iterator

from games.bots.hard.choices import Choice
from games.bots.hard.reading import NEARLY_OUT
from games.coach.reasons.comparison import Comparison, Merit
from games.coach.reasons.evidence import asked_for, switched_to
from games.engine import Power


def merits(pair: Comparison) -> Iterator[Merit]:
    # After a draw, nobody knows yet who plays next.
    if not pair.move.cards:
        return
    yield from _order(pair)
    if pair.ours.turn not in pair.opponents:
        return
    ours, theirs = pair.ours, pair.theirs
    if ours.penalty > theirs.penalty or (ours.penalty and ours.turn != theirs.turn):
        yield threat(pair)
    elif not ours.penalty and not theirs.penalty:
        yield from _lacks_the_suit(pair)
        yield from _wants_another_suit(pair)
        yield from _few_cards_follow(pair)


def last_cards(pair: Comparison) -> Iterator[Merit]:
    """How the suit left may stop a one-card hand that plays before we do."""
    view, suit, other_suit = pair.view, pair.ours.suit, pair.theirs.suit
    for seat in pair.opponents:
        if view.counts[seat] > 1 or suit == other_suit or not pair.plays_before_us(seat):
            continue
        topics = "reply suits" if seat == pair.ours.turn else "order"
        for name, seen in (
            ("last-named", asked_for(view, seat, other_suit)),
            ("last-void", not pair.lacks(seat, other_suit) and pair.lacks(seat, suit)),
            ("last-switched", switched_to(view, seat, other_suit)),
        ):
            if seen:
                facts = {"holds": 1, "suit": suit, "other_suit": other_suit, "ago": seen.turns_ago}
                yield Merit(name, facts, topics, seat, (seen.at,))


def threat(pair: Comparison) -> Merit:
    ours = pair.ours
    name = "threat" if _replies(pair, ours) else "sure-threat"
    take = pair.to_take(ours.penalty, len(pair.move.cards))
    return _about(pair, ours.turn, name, "threat reply", take=take)


def next_player(pair: Comparison) -> Merit:
    turn = pair.ours.turn
    return Merit("leaves", {"holds": pair.view.counts[turn], "count": _replies(pair, pair.ours)}, about=turn)


def _order(pair: Comparison) -> Iterator[Merit]:
    view, seat, turn = pair.view, pair.observer.seat, pair.ours.turn
    spared, power = pair.theirs.turn, pair.rules.power[pair.move.cards[-1]]
    if spared in (turn, seat, pair.partner):
        return
    is_neighbour = spared == pair.neighbour
    skips = is_neighbour and power is Power.SKIP
    # A partner's long hand is no reason to give them the turn.
    shorter = view.counts[spared] < (NEARLY_OUT + 1 if turn == pair.partner else view.counts[turn])
    if turn == seat:
        if skips and view.counts[spared] <= NEARLY_OUT:
            yield _about(pair, spared, "skip", "order")
    # A penalty would have held that player up too, so keeping the turn from them is no gain on it.
    elif shorter and not pair.theirs.penalty:
        name = "skip" if skips else "reverse" if is_neighbour and power is Power.REVERSE else "order"
        yield _about(pair, spared, name, "order", longer=view.counts[turn])
    elif skips:
        yield Merit("sooner", {}, "order", spared)


def _lacks_the_suit(pair: Comparison) -> Iterator[Merit]:
    ours, theirs, observer = pair.ours, pair.theirs, pair.observer
    if (ours.turn, ours.suit) == (theirs.turn, theirs.suit):
        return
    holds = observer.odds(ours.turn).holds(pair.sets.suit[ours.suit])
    if theirs.turn in pair.opponents and holds >= observer.odds(theirs.turn).holds(
        pair.sets.suit[theirs.suit]
    ):
        return
    if seen := pair.lacks(ours.turn, ours.suit):
        merit = _about(pair, ours.turn, "void", "reply suits", suit=ours.suit, ago=seen.turns_ago)
        yield merit._replace(shown_by=(seen.at,))


def _wants_another_suit(pair: Comparison) -> Iterator[Merit]:
    ours, theirs = pair.ours, pair.theirs
    differs = ours.turn == theirs.turn and ours.suit != theirs.suit
    if differs and (seen := asked_for(pair.view, ours.turn, theirs.suit)):
        facts = {"suit": ours.suit, "other_suit": theirs.suit, "ago": seen.turns_ago}
        yield _about(pair, ours.turn, "named", "reply suits", **facts)._replace(shown_by=(seen.at,))


def _few_cards_follow(pair: Comparison) -> Iterator[Merit]:
    count, against = _replies(pair, pair.ours), _replies(pair, pair.theirs)
    if count < against and pair.other.cards and pair.theirs.turn != pair.partner:
        facts = {**next_player(pair).facts, "against": against}
        yield Merit("last-scarce" if facts["holds"] == 1 else "scarce", facts, "reply", pair.ours.turn)


def _replies(pair: Comparison, table: Choice) -> int:
    return pair.unseen(pair.sets.fitting(table.top, table.suit, table.penalty))


def _about(pair: Comparison, seat: int, name: str, topics: str, **facts: object) -> Merit:
    """Done to a player who is nearly out, the same thing has a name and a sentence of its own."""
    holds = pair.view.counts[seat]
    return Merit(f"stop-{name}" if holds <= NEARLY_OUT else name, {"holds": holds, **facts}, topics, seat)
