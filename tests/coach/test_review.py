import json
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from games import coach
from games.bots import choose
from games.coach.summary import SeatFigures, summarise
from games.engine import CLASSIC, DURBAN, MZANSI, apply, parse_move, start, view_of
from games.engine.record import Incident, Record
from games.text.review import DOUBTS, NO_CHOICE, TOO_LITTLE
from tests.support.positions import SEED, on_turn

ALONE = [(0,), (1,)]


def view_at(record, at):
    step = next(islice(record.steps(), at, None))
    return view_of(step.before, step.seat)


def played(*levels, rules=DURBAN, seed=SEED):
    state, rng, moves = start(rules, len(levels), seed), Random(1), []
    while not state.over:
        moves.append(choose(levels[state.turn], on_turn(state), rng))
        state, _ = apply(state, moves[-1])
    return Record(rules, levels, seed, tuple(map(str, moves)), ())


def figures(costs, weight):
    tally = SeatFigures(random_cost=weight)
    for at, cost in enumerate(costs):
        label = next((label for label, least in coach.SLIP_LABELS.items() if cost >= least), "good")
        tally.add(at, {"cost": cost, "loss": cost, "label": label}, random_cost=0)
    return tally


@pytest.fixture(scope="module")
def match():
    return played("hard", "easy", rules=replace(DURBAN, end_at=4))


@pytest.fixture(scope="module")
def review(match):
    return coach.review(match)


def test_an_item_is_the_verdict_on_its_seats_view_alone(records):
    for record in records:
        items = {item["at"]: item for item in coach.review(record)["moves"]}
        for at in range(0, len(record.moves), 5):
            view = view_at(record, at)
            verdict = coach.judge(view, parse_move(record.moves[at]))
            if verdict and verdict["reason"]:
                # A view alone counts moves from its round's first.
                first = at - next(islice(record.states(), at, None)).moves
                verdict["reason"]["shown_by"] = [first + shown for shown in verdict["reason"]["shown_by"]]
            assert items.get(at) == (
                verdict and {"at": at, "round": view.round, "seat": view.seat, **verdict}
            )


def test_what_came_later_changes_no_item(match, review):
    for end in (0, 7, len(match.moves) // 2):
        early = coach.review(match._replace(moves=match.moves[:end]))
        assert early["moves"] == [item for item in review["moves"] if item["at"] < end]


def test_a_review_is_plain_json(review):
    assert json.loads(json.dumps(review)) == review


def test_careful_play_is_more_accurate_than_careless(review):
    hard, easy = review["seats"]
    assert 0 < easy["accuracy"] < 80 < hard["accuracy"] <= 100
    assert hard["summary"].startswith("You played well")


def test_the_rounds_cover_every_move_with_a_chance(match, review):
    assert [(round["round"], round["finished"]) for round in review["rounds"]] == [
        (n, True) for n in (1, 2, 3, 4)
    ]
    for round in review["rounds"]:
        moves = sorted(point["at"] for seat in round["chances"] for point in seat)
        assert moves == list(range(round["first"], round["end"]))
        assert round["chances"][round["winner"]][-1] == {"at": round["end"] - 1, "chance": 1}
    assert review["rounds"][-1]["end"] == len(match.moves)


def test_luck_and_play_add_up_to_the_result(review):
    hard, easy = review["seats"]
    won = sum(round["winner"] == 0 for round in review["rounds"])
    assert 2 + hard["luck"] - hard["loss"] + easy["loss"] == pytest.approx(won, abs=0.001)
    assert hard["luck"] == pytest.approx(-easy["luck"], abs=0.001)


def test_partners_win_a_round_together_and_share_its_luck():
    review = coach.review(
        played("hard", "easy", "easy", "hard", rules=replace(DURBAN, partners=True, end_at=2))
    )
    luck, loss = ([seat[key] for seat in review["seats"]] for key in ("luck", "loss"))
    won = sum(round["winner"] in (0, 2) for round in review["rounds"])
    assert 1 + luck[0] - loss[0] - loss[2] + loss[1] + loss[3] == pytest.approx(won, abs=0.001)
    assert luck == pytest.approx([luck[0], -luck[0]] * 2, abs=0.001)
    assert review["doubt"] is None


def test_the_moments_are_a_seats_own_worst_slips_and_its_finds(review):
    own = {item["at"]: item for item in review["moves"] if item["seat"] == 1}
    moments = review["seats"][1]["moments"]
    assert max(own, key=lambda at: own[at]["cost"]) in moments
    assert len(moments) <= 5
    assert all(own[at]["kind"] for at in moments)


def test_a_seat_with_no_choice_has_no_accuracy(match):
    seats = coach.review(match._replace(moves=()))["seats"]
    assert [(seat["accuracy"], seat["summary"]) for seat in seats] == [(None, NO_CHOICE)] * 2


@pytest.mark.parametrize(
    ("cost", "deal", "result", "summary"),
    [
        (0, -0.2, -0.5, "You played well and were dealt badly."),
        (0, -0.2, 0.5, "You played well, and the cards ran your way."),
        (0.4, 0, 0.5, "You gave chances away, but the cards ran your way."),
        (0.4, 0, -0.5, "You had the usual luck, and gave chances away."),
    ],
)
def test_the_summary_tells_luck_from_play(cost, deal, result, summary):
    tally = figures([cost, 0, 0], weight=0.3)
    tally.deals.append(deal)
    tally.end_round(result)
    assert summarise([tally, SeatFigures()], ALONE)[0]["summary"] == summary


@pytest.mark.parametrize(
    ("costs", "weight", "verdict"),
    [
        ([0, 0, 0], 0.3, "well"),
        ([0.03, 0, 0], 0.3, "well"),
        ([0, 0, 0], 0.01, None),  # any card would have done
        ([0, 0], 0.3, None),
        ([0.02] * 9, 0.1, None),  # no slip to show
        ([0.05, 0, 0], 0.1, "fairly"),
        ([0.05, 0.02, 0.02], 0.05, "fairly"),  # inaccurate, but with only one small slip to show
        ([0.2, 0, 0], 5, "fairly"),  # accurate, but for a blunder
        ([0.1, 0, 0], 0, "loosely"),  # a needless draw, where no play was wrong
    ],
)
def test_a_verdict_needs_evidence(costs, weight, verdict):
    seat = summarise([figures(costs, weight), SeatFigures()], ALONE)[0]
    assert (seat["verdict"], seat["summary"] == TOO_LITTLE) == (verdict, verdict is None)


def test_several_matches_count_by_how_much_there_was_to_decide():
    assert coach.overall([(100, 0.01)] * 9 + [(50, 0.91), (None, 0)], slipped=True) == (54.5, "loosely")
    assert coach.overall([(90, 0.9), (20, 0.1)], slipped=True) == (83, "well")
    assert coach.overall([(100, 0.01)] * 10, slipped=False) == (None, None)
    assert coach.overall([], slipped=False) == (None, None)


def test_moves_made_for_a_player_are_not_judged(match, review):
    first, second, *rest = review["moves"]
    assert coach.review(match, {first["at"], second["at"]})["moves"] == rest


def test_a_records_events_tell_which_moves_were_made_for_a_player(match):
    views = [view_at(match, at) for at in range(len(match.moves))]
    drew = next(at for at, view in enumerate(views) if view.drawn) - 1
    timeout = match._replace(incidents=(Incident(drew, views[drew].seat, "timeout"),))
    assert coach.made_for_players(timeout) == {drew, drew + 1}
    away = match._replace(
        incidents=(Incident(3, 1, "stand-in"), Incident(9, 1, "return"), Incident(20, 1, "leave"))
    )
    own = {at for at, view in enumerate(views) if view.seat == 1}
    assert coach.made_for_players(away) == {at for at in own if 3 <= at < 9 or at >= 20}
    assert not coach.made_for_players(away) & {item["at"] for item in coach.review(away)["moves"]}


@pytest.mark.parametrize(
    ("rules", "seats", "doubt"),
    [(CLASSIC, 4, None), (MZANSI, 2, "rules"), (DURBAN, 6, "seats"), (MZANSI, 6, "both")],
)
def test_it_says_where_it_is_less_sure(rules, seats, doubt):
    assert coach.review(Record(rules, ("Player",) * seats, SEED, (), ()))["doubt"] == DOUBTS.get(doubt)
