"""Picking the one reason to give, of all that are true."""

from games.bots.hard.network import estimate
from games.coach.reasons import hand, opponents
from games.coach.reasons.comparison import Comparison, Merit
from games.engine import Power, Rules, View
from games.engine.cards import RANK
from games.engine.view import fits

# Points in hand explain a slip only once an opponent is down to this many cards, and this many are at stake.
ROUND_ENDING, MANY_POINTS = 3, 10


def main_merit(pair: Comparison, close: bool) -> Merit:
    """`close` says that the two moves have much the same chance of winning the round."""
    if not pair.better.hand:
        return Merit("again-and-out" if pair.ours.hand else "out", {})
    savings = list(hand.savings(pair))
    if not pair.move.cards:
        return savings[0] if savings else hand.waiting(pair)
    if stop := stopping(pair):
        return stop
    tempo = list(hand.tempo(pair))
    if not pair.other.cards:
        return tempo[0]
    # Spending one card that goes on anything, to save another, would seem to go against its own advice.
    if pair.rules.power[pair.move.cards[0]] in (Power.WILD, Power.JOKER):
        savings = [merit for merit in savings if merit.name not in ("save-wild", "save-joker")]
    # These are the game's first rules of thumb, so nothing subtler is given in their place.
    wilds = [merit for merit in savings if merit.topics == "wilds"]
    if plain := [*hand.finish(pair), *wilds]:
        return plain[0]
    merits = [*tempo, *savings, *opponents.merits(pair), *hand.suits(pair), *hand.cover(pair)]
    points = [merit for merit in hand.points(pair) if _points_matter(pair, merit, close)]
    return _weightiest(pair, merits, points) or _description(pair, close)


def stopping(pair: Comparison) -> Merit | None:
    """How the better move holds up a player who is nearly out, where the other does not."""
    stops = [merit for merit in opponents.merits(pair) if merit.name.startswith("stop-")]
    return min(stops, key=lambda merit: merit.facts["holds"], default=None)


def only_move(pair: Comparison) -> Merit:
    """For a move with nothing to be compared with."""
    view = pair.view
    if not pair.better.hand:
        return main_merit(pair, close=False)
    if not pair.move.cards:
        return _why_no_play(view)
    if len(view.playable) == len(pair.move.cards) == 1:
        return Merit("only-card", {})
    return _description(pair, close=False)


def _why_no_play(view: View) -> Merit:
    if fits(view.rules, view.hand[0], view.top, view.suit, view.penalty):
        return Merit("no-power-finish", {"rank": RANK[view.hand[0]]})
    return Merit("no-answer" if view.penalty else "no-card", {})


def _weightiest(pair: Comparison, merits: list[Merit], points: list[Merit]) -> Merit | None:
    """The merit whose removal costs the better move most, as the network sees it."""
    ours, theirs = pair.observer.outlook(pair.better), pair.observer.outlook(pair.worse)
    whole = estimate(ours).standing

    def weight(topics: str) -> int:
        without = ours._replace(**{topic: getattr(theirs, topic) for topic in topics.split()})
        return whole - estimate(without).standing

    weights = {topics: weight(topics) for topics in {merit.topics for merit in merits + points}}
    # Fewer points are nearly always true of one move or the other, so they must really have counted.
    merits = merits + [merit for merit in points if weights[merit.topics] > 0]
    return max(merits, key=lambda merit: (not _by_one_card(merit), weights[merit.topics]), default=None)


def _by_one_card(merit: Merit) -> bool:
    """Whether it rests on counting the hidden cards, and the counts hardly differ. That teaches little."""
    counts = merit.name in ("cover", "easier", "scarce")
    return counts and abs(merit.facts["count"] - merit.facts["against"]) == 1


def _points_matter(pair: Comparison, merit: Merit, close: bool) -> bool:
    """They never help to win a round. They count in a longer match, and for the places behind its winner."""
    view, rules = pair.view, pair.rules
    neighbour = (pair.observer.seat + view.direction) % len(view.counts)
    if view.counts[neighbour] <= opponents.NEARLY_OUT and (pair.ours.penalty or pair.ours.turn != neighbour):
        return False
    fewest = min(view.counts[other] for other in pair.observer.others)
    if is_one_round(rules):
        return close and len(view.counts) > 2 and fewest <= opponents.NEARLY_OUT
    return close or (fewest <= ROUND_ENDING and merit.facts["against"] - merit.facts["count"] >= MANY_POINTS)


def _description(pair: Comparison, close: bool) -> Merit:
    """What the move does, when no single thing sets it apart."""
    if pair.goes_again:
        return hand.again(pair)
    if pair.ours.penalty:
        return opponents.threat(pair)
    facts = hand.following(pair)
    if close and pair.ours.suit == pair.theirs.suit:
        return Merit("alike", facts)
    if not facts["count"] and pair.sets.rank_of[pair.ours.top] and len(pair.move.cards) == 1:
        return Merit("lone", facts)
    return opponents.next_player(pair)


def is_one_round(rules: Rules) -> bool:
    return rules.end_by == "rounds" and rules.end_at == 1
