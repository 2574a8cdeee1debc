"""What must be true of the stored matches, whatever went wrong while they were played."""

import json

from games import engine
from games.engine.events import RoundEnded
from games.engine.record import read_record
from games.models import Entry, Ledger, Match, Participant, Partnership, Statistic
from tests.support.processes import wait_until


def hurry(people):
    for person in people:
        person.thinks = 0.02


def wait_for_the_end(people):
    hurry(people)
    wait_until(lambda: all(person.finished for person in people), 300, "every table to finish")
    wait_until(lambda: not Match.objects.filter(sequence=None).exists(), 60, "every match to be counted")


def audit(people):
    """Returns how many moves it checked."""
    matches = list(Match.objects.order_by("sequence"))
    assert [match.sequence for match in matches] == list(range(1, len(matches) + 1))
    assert Ledger.objects.get().counted == len(matches)
    return sum(_audit_match(match, [one for one in people if one.match == match]) for match in matches)


def _audit_match(match, people):
    assert not match.aborted
    record = read_record(json.dumps(match.record()).encode())
    steps = list(record.steps())
    states = [record.deal(), *(step.after for step in steps)]
    moves = list(match.entries.filter(kind=Entry.Kind.MOVE))
    assert list(match.entries.values_list("number", flat=True)) == list(range(match.entries.count()))

    for person in people:
        # Nothing seen was lost: no screen went back, and each is the stored match at that move.
        assert person.setbacks == [], f"{match}, seat {person.seat}"
        assert person.furthest == len(moves)
        for seen, top, hand in person.sightings:
            view = engine.view_of(states[seen], person.seat)
            assert (top, hand) == (view.top, tuple(sorted(view.hand))), f"{match} after {seen} moves"
        # Nothing was applied twice: each stored move is one that was sent for that very position.
        stored = {(seen, move.payload) for seen, move in enumerate(moves) if move.seat == person.seat}
        assert stored <= person.sent, f"{match}, seat {person.seat}"

    seats = list(match.participants.all())
    assert [seat.score for seat in seats] == list(states[-1].scores)
    assert [seat.place for seat in seats] == list(engine.places(states[-1].scores))
    rounds = [event for step in steps for event in step.happened if isinstance(event, RoundEnded)]
    assert list(match.round_scores.values_list("round", "seat", "points")) == [
        (ended.round, seat, points) for ended in rounds for seat, points in enumerate(ended.points)
    ]
    totals = Statistic.objects.filter(player__participant__match=match, preset="", opponents="")
    # Nobody in the run plays both with partners and without.
    assert len(totals) == (0 if match.partners else len(people))
    for player in match.participants.exclude(player=None).values_list("player", flat=True):
        rows = (Partnership.objects if match.partners else totals).filter(player=player)
        assert sum(row.matches for row in rows) == Participant.objects.filter(player=player).count()
    return len(moves)
