"""What holds of every review and hint, over seeded matches."""

import json
import re
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from benchmarks.styles import BY_THE_BOOK, RANDOM
from games import coach
from games.bots import BOTS
from games.bots.hard import hard, observe
from games.bots.playouts import play_on
from games.coach.decision import Decision
from games.coach.reasons import why_best
from games.engine import STYLES, parse_move, start, view_of
from games.engine.record import Record
from tests.coach.claims import CLAIMS, Scene
from tests.support.positions import any_rules, swap_hidden

NAMES = ("Ann", "Ben", "Cal", "Dee", "Eve", "Fay")
PLAYERS = (*RANDOM, *BY_THE_BOOK, BOTS["easy"], BOTS["greedy"], hard)


def reviewed(seed, partners=False):
    """One of the four named games, or else random house rules, for up to two rounds."""
    rng = Random(seed)
    rules = [*STYLES.values(), any_rules(rng)][seed % 5]
    if rng.random() < 0.3:
        rules = replace(rules, end_by="rounds", end_at=rng.randint(1, 2))
    names = NAMES[: rng.choice([2, 3, 4, 4, 6])]
    if partners:
        rules, names = replace(rules, partners=True), NAMES[:4]
    state = start(rules, len(names), rng.randbytes(32).hex())
    steps = list(islice(play_on(state, rng.choices(PLAYERS, k=len(names)), rng), 90))
    record = Record(rules, names, state.seed, tuple(str(step.move) for step in steps), ())
    return steps, names, coach.review(record)


@pytest.fixture(scope="module", params=[15, pytest.param(200, marks=pytest.mark.long)])
def matches(request):
    with_partners = [reviewed(seed, partners=True) for seed in range(request.param // 3)]
    return [reviewed(seed) for seed in range(request.param)] + with_partners


def check(steps, at, names, best, reason):
    text = coach.explain(reason, names)
    try:
        return Scene(steps, at, best, parse_move(reason["facts"]["other"]), reason).check(text, names)
    except AssertionError as error:
        error.add_note(f"{text} {reason['facts']}")
        raise


def test_every_fact_in_a_reason_is_true(matches):
    claimed = set()
    for steps, names, review in matches:
        for item in review["moves"]:
            assert bool(item["reason"]) == (item["label"] not in ("best", "good"))
            if item["label"] in coach.SLIP_LABELS:
                assert parse_move(item["reason"]["facts"]["other"]).cards == steps[item["at"]].move.cards
            if item["reason"]:
                claimed |= check(steps, item["at"], names, parse_move(item["best"]), item["reason"])
        for step in steps[::2]:
            decision = Decision(observe(view_of(step.before, step.seat)))
            reason = why_best(decision)
            reason["shown_by"] = [step.at - step.before.moves + at for at in reason["shown_by"]]
            claimed |= check(steps, step.at, names, decision.best.move, reason)
    assert len(claimed) > 0.7 * len(CLAIMS)
    assert "MOVE gives them the turn" in claimed


def test_the_checker_catches_a_wrong_number_suit_player_or_move(matches):
    steps, names, item = next(
        (steps, names, item)
        for steps, names, review in matches
        for item in review["moves"]
        if item["reason"] and item["reason"]["facts"]["name"] in ("void", "stop-void") and len(names) > 2
    )
    reason, facts = item["reason"], item["reason"]["facts"]
    for wrong in (
        {"facts": {**facts, "ago": facts["ago"] + 1}},
        {"facts": {**facts, "suit": "H" if facts["suit"] == "S" else "S"}},
        {"about": min({0, 1, 2} - {item["seat"], reason["about"]})},
        {"shown_by": [reason["shown_by"][0] - 1]},
    ):
        with pytest.raises(AssertionError):
            check(steps, item["at"], names, parse_move(item["best"]), {**reason, **wrong})


def test_a_review_and_a_hint_agree(matches):
    for steps, names, review in matches:
        for item in review["moves"][::2]:
            step = steps[item["at"]]
            view = view_of(step.before, step.seat)
            hinted = coach.hint(view, names)[0]
            assert item["best"] == str(hinted) == str(hard(view))
            assert (item["label"] in ("best", "find")) == (step.move == hinted)


def test_a_summary_agrees_with_the_moves_shown(matches):
    verdicts = set()
    for _, _, review in matches:
        for number, seat in enumerate(review["seats"]):
            own = [item for item in review["moves"] if item["seat"] == number]
            shown = [item for item in own if item["at"] in seat["moments"] and item["label"] != "find"]
            blames = seat["verdict"] in ("fairly", "loosely")
            assert bool(re.search("slip|chances away", seat["summary"])) == blames
            assert len(shown) >= blames + ("slips" in seat["summary"])
            assert ("well" in seat["summary"]) == (seat["verdict"] == "well")
            assert seat["verdict"] != "well" or all(item["label"] != "blunder" for item in own)
            verdicts.add(seat["verdict"])
    assert verdicts == {"well", "fairly", "loosely", None}


def test_a_partners_hidden_cards_change_no_verdict_or_hint(matches):
    rng = Random(1)
    partnered = [
        (step, names) for steps, names, _ in matches for step in steps[::9] if step.before.rules.partners
    ]
    assert partnered
    for step, names in partnered:
        swapped = swap_hidden(step.before, step.seat, rng)._replace(drawn=step.before.drawn)
        one, other = view_of(step.before, step.seat), view_of(swapped, step.seat)
        assert coach.judge(one, step.move) == coach.judge(other, step.move)
        assert coach.hint(one, names) == coach.hint(other, names)


def test_a_review_holds_no_names(matches):
    assert not re.search(rf"\b({'|'.join(NAMES)})\b", json.dumps([review for _, _, review in matches]))
