"""Picking the one reason to give, of all that are true."""

from games.bots.hard.network import estimate
from games.bots.hard.reading import NEARLY_OUT
from games.coach.reasons import hand, opponents, partner
from games.coach.reasons.comparison import Comparison, Merit
from games.engine import Power, Rules, View
from games.engine.cards import RANK
from games.engine.sides import sides
from games.engine.view import fits

# Points in hand explain a slip only once an opponent is down to this many cards, and this many are at stake.
ROUND_ENDING, MANY_POINTS = 3, 10


def main_merit(pair: Comparison, close: bool) -> Merit:
    """`close` says that the two moves have much the same chance of winning the round."""
    if not pair.better.hand:
        return Merit("again-and-out" if pair.ours.hand else "side-out" if pair.rules.partners else "out", {})
    savings = list(hand.savings(pair))
    if not pair.move.cards:
        return savings[0] if savings else hand.waiting(pair)
    if first := urgent(pair):
        return first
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
    merits = [*tempo, *savings, *opponents.merits(pair), *opponents.last_cards(pair)]
    merits += [*partner.merits(pair), *partner.spared_a_penalty(pair), *hand.suits(pair), *hand.cover(pair)]
    points = [merit for merit in hand.points(pair) if _points_matter(pair, merit, close)]
    return _weightiest(pair, merits, points) or _description(pair, close)


def urgent(pair: Comparison) -> Merit | None:
    """How the better move holds up an opponent who is nearly out, or helps such a partner."""
    stops = [merit for merit in opponents.merits(pair) if merit.name.startswith("stop-")]
    helps = [merit for merit in partner.merits(pair) if merit.facts["holds"] <= NEARLY_OUT]
    return min(stops + helps, key=lambda merit: merit.facts["holds"], default=None)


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
        swapped = {topic: getattr(theirs, topic) for topic in topics.split()}
        without = ours._replace(**swapped)
        return whole - estimate(without).standing

    weights = {topics: weight(topics) for topics in {merit.topics for merit in merits + points}}
    # Fewer points are nearly always true of one move or the other, so they must really have counted.
    merits = merits + [merit for merit in points if weights[merit.topics] > 0]

    def rank(merit: Merit) -> tuple[bool, bool, int]:
        """A hand of one card is what a player most needs to notice, if it counted at all."""
        counted = weights[merit.topics]
        return not _by_one_card(merit), merit.facts.get("holds") == 1 and counted > 0, counted

    return max(merits, key=rank, default=None)


def _by_one_card(merit: Merit) -> bool:
    """Whether it rests on counting the hidden cards, and the counts hardly differ. That teaches little."""
    counts = merit.name in ("cover", "easier", "scarce", "last-scarce")
    return counts and abs(merit.facts["count"] - merit.facts["against"]) == 1


def _points_matter(pair: Comparison, merit: Merit, close: bool) -> bool:
    """They never help to win a round. They count in a longer match, and for the places behind its winner."""
    view, rules, neighbour = pair.view, pair.rules, pair.neighbour
    if view.counts[neighbour] <= NEARLY_OUT and (pair.ours.penalty or pair.ours.turn != neighbour):
        return False
    fewest = min(view.counts[other] for other in pair.opponents)
    if is_one_round(rules):
        return close and len(sides(rules, len(view.counts))) > 2 and fewest <= NEARLY_OUT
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
    if pair.ours.turn == pair.partner:
        return partner.turn(pair, pair.ours.turn)
    return opponents.next_player(pair)


def is_one_round(rules: Rules) -> bool:
    return rules.end_by == "rounds" and rules.end_at == 1
