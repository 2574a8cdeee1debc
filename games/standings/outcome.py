"""How an ended match went for each seat, read from its log."""

from collections import Counter
from collections.abc import Sequence

from games.engine import events, official_places, start
from games.engine.replay import replay
from games.models import Entry, Match, Participant

FIELDS = ("score", "place", "left", "absent", "blocks", "biggest_penalty", "missed_calls")


def fill_outcomes(match: Match, seats: Sequence[Participant]) -> bool:
    """Replay the match and set FIELDS on each of its participants, in seat order. Nothing is saved.

    Returns whether any person made a move of their own.
    """
    for participant in seats:
        participant.left = False
        participant.blocks = participant.biggest_penalty = participant.missed_calls = 0
    entries = list(match.entries.values_list("kind", "seat", "actor", "payload"))
    for kind, seat, _, _ in entries:
        if kind == Entry.Kind.LEAVE and seat is not None:
            seats[seat].left = True
    moves = [(actor, payload) for kind, _, actor, payload in entries if kind == Entry.Kind.MOVE]
    state = start(match.rules, len(seats), match.seed)
    turns: Counter[tuple[int, bool]] = Counter()
    attacker = None
    for step in replay(state, (payload for _, payload in moves)):
        state, mover = step.after, seats[step.seat]
        actor, _ = moves[step.at]
        own = actor in Entry.OWN_ACTORS or mover.player_id is None
        # A draw and what follows it are one turn, which belongs to whoever began it.
        turns[mover.seat, own] += step.before.drawn is None and actor != Entry.Actor.CAP
        for event in step.happened:
            match event:
                case events.Threatened():
                    attacker = mover if own else None
                case events.TookPenalty(penalty=penalty) if attacker:
                    attacker.biggest_penalty = max(attacker.biggest_penalty, penalty)
                case events.Blocked() if own:
                    mover.blocks += 1
                case events.MissedCall() if own:
                    mover.missed_calls += 1
    leavers = frozenset(participant.seat for participant in seats if participant.left)
    places = official_places(state.rules, state.scores, leavers)
    for participant, score, place in zip(seats, state.scores, places, strict=True):
        participant.score = score
        participant.place = None if match.aborted else place
        participant.absent = turns[participant.seat, False] > turns[participant.seat, True]
    return any(actor in Entry.OWN_ACTORS for actor, _ in moves)
