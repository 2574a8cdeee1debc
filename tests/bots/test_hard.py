from dataclasses import replace
from itertools import islice
from random import Random
from statistics import median

import pytest

from games.bots import BOTS
from games.bots.arena import Side, contest
from games.bots.hard import calibration, hard
from games.bots.hard.choices import PATIENCE, choices
from games.bots.hard.memory import recall
from games.bots.hard.network import ONE, Estimate, Layer, share
from games.bots.hard.odds import Odds
from games.bots.hard.stakes import worth
from games.bots.playouts import play_on
from games.engine import CLASSIC, DRAW, DURBAN, MZANSI, apply, view_of
from tests.support.commands import manage
from tests.support.positions import after, any_deal, any_positions, full_table, on_turn, table
from tests.support.processes import ROOT


def choice(*hands, moves=(), **options):
    return str(hard(on_turn(after(full_table(*hands, **options), *moves))))


def test_it_goes_out_through_a_chain_of_skips():
    assert choice("JS JH JD 3D", "3S 4S") == "play JH"


def test_it_goes_out_with_several_cards_in_an_order_that_the_table_allows():
    assert choice("KH 2H 3H", "3S", dump="K", power_finish=False) == "play KH 2H 3H"


def test_it_saves_a_wild_while_another_card_fits():
    assert choice("8C 3H 3D 7S", "2S 3S JS JD AD", rules=CLASSIC) == "play 3H"


def test_it_names_the_suit_that_it_holds():
    assert choice("8C 3D 7D", "2S 3S JS", rules=CLASSIC) == "play 8C suit D"


def test_it_attacks_a_player_about_to_go_out():
    moves = ["play 4H", "play 9H", "play 6H", "play 10H"]
    move = choice("4H 6H JK 3H KD QS 4C", "9H 10H 3S", moves=moves)
    assert move == "play JK"


def test_it_blocks_a_joker():
    assert choice("AS 3S", "3D 3C 4C", pile="JK", suit="H", penalty=5) == "play AS"


def test_it_does_not_leave_itself_a_power_card_that_cannot_finish():
    assert choice("8C 3H", "2S 3S JS", rules=CLASSIC, power_finish=False) == "play 8C suit H"


def test_it_goes_out_through_cards_that_play_again():
    assert choice("4H 4S 3S", "3D", again="4") == "play 4H"
    assert choice("7H 7S 3S", "3D", reverse_again=True) == "play 7H"


def test_it_answers_a_joker_in_the_ways_that_mzansi_allows():
    facing = {"pile": "JK", "suit": "H", "penalty": 6, "rules": MZANSI}
    assert choice("JK 3S", "3D 3C", **facing) == "play JK"
    assert choice("8C 3S", "3D 3C", **facing) == "play 8C suit S"


def test_it_dumps_a_long_suit():
    move = choice("KH 3H 4H 6H 9H 3D", "3S 3C 7D 7S", dump="K")
    assert move.count("H") == 5


def test_it_stops_drawing_by_choice_once_a_round_drags_on():
    view = on_turn(table("8C 3D 4D", "3S 4S 6S"))
    assert any(choice.moves == (DRAW,) for choice in choices(view))
    late = view._replace(history=view.history * PATIENCE)
    assert all(choice.moves[0].cards for choice in choices(late))


def test_it_makes_no_move_out_of_turn():
    with pytest.raises(ValueError, match="seat on turn"):
        hard(view_of(table("3H", "3S"), 1))


@pytest.mark.parametrize(
    "rules", [DURBAN, replace(CLASSIC, end_by="rounds", end_at=1)], ids=["durban", "classic"]
)
def test_it_beats_greedy(rules):
    side = Side(BOTS["hard"])
    for _ in contest(side, Side(BOTS["greedy"]), rules, seats=2, matches=80, seed=1):
        pass
    assert side.wins > 80 * 0.55


def test_two_hard_bots_do_not_dawdle():
    side = Side(BOTS["hard"])
    # A deal is played twice, and both times alike.
    assert median(moves for (moves,) in contest(side, side, DURBAN, seats=2, matches=24, seed=1)) < 70


def test_its_moves_do_not_depend_on_the_hash_seed():
    case = ROOT / "tests/engine/cases/R25-whole-match-house-rules-1.json"
    first, second = (
        manage(
            "replay", case, "--json", "--each", "--suggest", "hard", env={"PYTHONHASHSEED": seed}, check=True
        )
        for seed in ("1", "2")
    )
    assert "suggestion" in first.stdout
    assert first.stdout == second.stdout


def test_each_choice_foresees_what_the_engine_does():
    for state in [state for seed in range(40) for state in any_positions(seed, 40)[::2]]:
        for choice in choices(on_turn(state)):
            if choice.hand and choice.moves[-1].action != "draw":
                real = state
                for move in choice.moves:
                    real, _ = apply(real, move)
                table_after = (real.top, real.suit, real.penalty, real.direction, real.turn)
                assert choice[1:] == (real.hands[state.turn], *table_after)


def test_memory_keeps_count_of_every_hand():
    for state in [state for seed in range(30) for state in any_positions(seed, 150)[::7]]:
        tells = recall(on_turn(state)).tells
        assert [(len(seat.hand), len(seat.guess)) for seat in tells] == [
            (len(own), len(own)) for own in state.hands
        ]


def test_a_draw_shows_what_a_player_lacks_until_they_take_new_cards():
    state = after(table("3S 4S 6S", "2H 4H 6H", hand_size=3), "draw")
    memory = recall(on_turn(state))
    hearts = memory.sets.suit["H"]
    assert Odds(memory.tells[0].hand, memory.sets.all).holds(hearts) == 0
    memory = recall(on_turn(after(state, "play 2H", "draw")))
    assert Odds(memory.tells[0].hand, memory.sets.all).holds(hearts) == pytest.approx(1 - 42 * 41 / (54 * 53))


def test_a_draw_says_nothing_of_a_card_that_may_not_be_played_at_once():
    memory = recall(on_turn(after(table("3S 4S 6S", "2H 4H 6H", hand_size=3, play_drawn=False), "draw")))
    assert Odds(memory.tells[0].hand, memory.sets.all).holds(memory.sets.suit["H"]) == pytest.approx(12 / 54)


def test_memory_is_never_wrong_about_players_who_play_whenever_they_can():
    for seed in range(40):
        rng = Random(seed)
        state = any_deal(rng)
        for step in islice(play_on(state, [BOTS["greedy"]] * len(state.hands), rng), 0, 40, 4):
            memory = recall(on_turn(step.before))
            for tells, hand in zip(memory.tells, step.before.hands, strict=True):
                assert all(any(maybe & memory.sets.copies[card] for maybe in tells.hand) for card in hand)


def test_a_low_card_suggests_no_higher_one_until_a_higher_one_follows():
    state = after(table("3H KH 6S", "4H 6H 9H", hand_size=3), "play 3H")
    memory = recall(on_turn(state))
    king = memory.sets.copies["KH"]
    assert Odds(memory.tells[0].guess, memory.sets.all).holds(king) == 0
    assert not recall(on_turn(after(state, "play 4H", "play KH"))).tells[0].high_first


def test_only_the_result_counts_in_the_last_round_and_the_margin_before_it():
    assert [worth(DURBAN, 1, scores, 0) for scores in [(0, 1), (0, 90), (5, 5), (1, 0)]] == [1, 1, 0.5, 0]
    narrow, wide = (worth(CLASSIC, 1, scores, 0) for scores in [(0, 1), (0, 40)])
    assert 0.5 < narrow < wide < worth(CLASSIC, 1, (0, 50), 0) == 1


def test_partners_stand_together_against_the_other_side():
    rules = replace(CLASSIC, partners=True)
    ours, theirs, partners, _ = (worth(rules, 1, (10, 40, 10, 40), seat) for seat in range(4))
    assert 0.5 < ours == partners == pytest.approx(1 - theirs)
    assert worth(rules, 1, (0, 50, 0, 50), 2) == 1


def test_a_chance_follows_the_curve_of_its_kind_of_table(monkeypatch):
    monkeypatch.setattr(calibration, "_curves", lambda: {"durban, 2 seats, one round": [0, 0, 1, 2, -1]})
    monkeypatch.setattr(calibration, "_curve", calibration._curve.__wrapped__)

    def chance(log_odds, **options):
        view = on_turn(table("3H", "3S", calls=True, **options))
        return calibration.chance(view, Estimate(0, int(log_odds * ONE**2)))

    assert [chance(log_odds) for log_odds in (-5, 0, 0.75, 5)] == [
        share(log_odds * ONE**2) for log_odds in (-5, 1, 2.25, 4)
    ]
    assert chance(0, end_at=3) == chance(0, same_rank=True) == 0.5


def test_a_packed_layer_equals_the_plain_sums():
    rng = Random(1)
    weights = [[rng.randint(-9000, 9000) for _ in range(7)] for _ in range(20)]
    biases = [rng.randint(-9000, 9000) for _ in range(7)]
    layer = Layer(weights, biases)
    signals = [rng.randint(-5000, 5000) for _ in range(20)]
    assert list(layer.outputs(layer.weigh(signals))) == [
        bias * ONE + sum(signal * row[lane] for signal, row in zip(signals, weights, strict=True))
        for lane, bias in enumerate(biases)
    ]
