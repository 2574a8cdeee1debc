"""What a move does to the other players. Each merit is about whoever it gives the turn, or keeps it from."""

from collections.abc import Iterator

from games.bots.hard.choices import Choice
from games.coach.reasons.comparison import Comparison, Merit
from games.coach.reasons.evidence import asked_for, drew_on
from games.engine import Power

# A player with this many cards or fewer is nearly out.
NEARLY_OUT = 2


def merits(pair: Comparison) -> Iterator[Merit]:
    # After a draw, nobody knows yet who plays next.
    if not pair.move.cards:
        return
    yield from _order(pair)
    if pair.goes_again:
        return
    ours, theirs = pair.ours, pair.theirs
    if ours.penalty > theirs.penalty or (ours.penalty and ours.turn != theirs.turn):
        yield threat(pair)
    elif not ours.penalty and not theirs.penalty:
        yield from _lacks_the_suit(pair)
        yield from _wants_another_suit(pair)
        yield from _few_cards_follow(pair)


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
    if spared in (turn, seat):
        return
    is_neighbour = spared == (seat + view.direction) % len(view.counts)
    skips = is_neighbour and power is Power.SKIP
    if turn == seat:
        if skips and view.counts[spared] <= NEARLY_OUT:
            yield _about(pair, spared, "skip", "order")
    # A penalty would have held that player up too, so keeping the turn from them is no gain on it.
    elif view.counts[spared] < view.counts[turn] and not pair.theirs.penalty:
        name = "skip" if skips else "reverse" if is_neighbour and power is Power.REVERSE else "order"
        yield _about(pair, spared, name, "order", longer=view.counts[turn])
    elif skips:
        yield Merit("sooner", {}, "order", spared)


def _lacks_the_suit(pair: Comparison) -> Iterator[Merit]:
    ours, theirs, observer = pair.ours, pair.theirs, pair.observer
    if (ours.turn, ours.suit) == (theirs.turn, theirs.suit) or observer.tells[ours.turn].bluffs:
        return
    holds = observer.odds(ours.turn).holds(pair.sets.suit[ours.suit])
    if theirs.turn != observer.seat and holds >= observer.odds(theirs.turn).holds(
        pair.sets.suit[theirs.suit]
    ):
        return
    if holds < 0.5 and (seen := drew_on(pair.view, ours.turn, ours.suit)):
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
    if count < against and pair.other.cards:
        facts = {**next_player(pair).facts, "against": against}
        yield Merit("scarce", facts, "reply", pair.ours.turn)


def _replies(pair: Comparison, table: Choice) -> int:
    return pair.unseen(pair.sets.fitting(table.top, table.suit, table.penalty))


def _about(pair: Comparison, seat: int, name: str, topics: str, **facts: object) -> Merit:
    """Done to a player who is nearly out, the same thing has a name and a sentence of its own."""
    holds = pair.view.counts[seat]
    return Merit(f"stop-{name}" if holds <= NEARLY_OUT else name, {"holds": holds, **facts}, topics, seat)
