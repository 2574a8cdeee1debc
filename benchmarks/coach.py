"""The figures in docs/coach.md: `uv run python -m benchmarks.coach`. It exits 1 if a target is missed."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, product
from random import Random
from statistics import fmean
from time import process_time

from benchmarks.styles import BY_THE_BOOK, CAREFUL, CARELESS, RANDOM
from games import coach
from games.bots import BOTS, LEVELS, Bot
from games.bots.playouts import play_on, round_endings
from games.engine import DURBAN, STYLES, Move, Rules, State, View, parse_move, start
from games.engine.record import Record
from games.text.review import VERDICTS

MATCHES_A_TRIAL = 10
# A decile with fewer hands is too noisy to compare with the target: at this size, one standard error is
# up to 3 points.
FEWEST_HANDS = 250


def play(rules: Rules, bots: Sequence[Bot], rng: Random) -> Record:
    seed = rng.randbytes(32).hex()
    moves = tuple(str(step.move) for step in play_on(start(rules, len(bots), seed), bots, rng))
    return Record(rules, tuple(bot.__name__ for bot in bots), seed, moves, ())


def line_ups(seats: int, rng: Random) -> Iterator[list[Bot]]:
    """Careful and careless players in equal numbers, with each pair as often as any other."""
    while True:
        for pair in product(CAREFUL, CARELESS):
            bots = list(pair) if seats == 2 else list(islice((*CAREFUL, *CARELESS) * 3, seats))
            yield rng.sample(bots, len(bots))


def praise(rules: Rules, seats: int, options: argparse.Namespace, rng: Random) -> bool:
    """How often one match tells each kind of player that they played well."""
    players: list[Bot] = [*RANDOM, *BY_THE_BOOK]
    told: dict[Bot, Counter[str | None]] = {player: Counter() for player in players}
    while waiting := [player for player in players if told[player].total() < options.matches]:
        # Half of the seats are measured. The others hold any of the site's bots.
        bots = rng.choices(waiting, k=seats // 2)
        bots += [BOTS[level] for level in rng.choices(LEVELS, k=seats - len(bots))]
        rng.shuffle(bots)
        for bot, seat in zip(bots, coach.review(play(rules, bots, rng))["seats"], strict=True):
            if bot in told:
                told[bot][seat["verdict"]] += 1
    for player, verdicts in told.items():
        shares = (f"{one or 'none'} {verdicts[one] / verdicts.total():.0%}" for one in (*VERDICTS, None))
        print(f"  praise, {player.__name__}: {', '.join(shares)}")
    well = {player: verdicts["well"] / verdicts.total() for player, verdicts in told.items()}
    held = all(well[one] <= 0.15 for one in RANDOM) and all(well[one] >= 0.45 for one in BY_THE_BOOK)
    # The targets are set for Play now's table alone.
    return held or (rules, seats) != (DURBAN, 4)


def ranking(rules: Rules, seats: int, options: argparse.Namespace, rng: Random) -> bool:
    """How often ten matches put a careful player above a careless one at the same table."""
    by_accuracy, by_wins, careful_wins, seconds = [], [], [], 0.0
    for bots in islice(line_ups(seats, rng), options.trials):
        accuracies: list[list[float]] = [[] for _ in bots]
        wins = [0] * seats
        for match in range(MATCHES_A_TRIAL):
            order = [(player + match) % seats for player in range(seats)]
            record = play(rules, [bots[player] for player in order], rng)
            began = process_time()
            review = coach.review(record)
            seconds += process_time() - began
            for player, seat in zip(order, review["seats"], strict=True):
                accuracies[player] += [] if seat["accuracy"] is None else [seat["accuracy"]]
            for round in review["rounds"]:
                if round["winner"] is not None:
                    wins[order[round["winner"]]] += 1
                    careful_wins.append(bots[order[round["winner"]]] in CAREFUL)
        for good, bad in product(range(seats), repeat=2):
            if bots[good] in CAREFUL and bots[bad] in CARELESS:
                by_accuracy.append(fmean(accuracies[good]) > fmean(accuracies[bad]))
                by_wins.append(0.5 if wins[good] == wins[bad] else wins[good] > wins[bad])
    print(
        f"  ranking: {fmean(by_accuracy):.1%} of {len(by_accuracy)} pairs "
        f"(by rounds won, {fmean(by_wins):.0%}). "
        f"The careful won {fmean(careful_wins):.1%} of {len(careful_wins)} rounds. "
        f"A review took {1000 * seconds / len(careful_wins):.0f} ms a round"
    )
    return fmean(by_accuracy) >= 0.9


def calibration(rules: Rules, seats: int, options: argparse.Namespace, rng: Random) -> bool:
    """Calibration: how often hard bots win, for each decile of the predicted chance."""
    tenths: list[list[tuple[float, bool, object]]] = [[] for _ in range(10)]
    rounds = 0
    while rounds < options.rounds:
        review = coach.review(play(rules, [BOTS["hard"]] * seats, rng))
        for item in review["moves"]:
            won = review["rounds"][item["round"] - 1]["winner"] == item["seat"]
            hand = rounds + item["round"], item["seat"]
            tenths[min(9, int(item["chance"] * 10))].append((item["chance"], won, hand))
        rounds += len(review["rounds"])
    gaps = []
    for tenth, found in enumerate(tenths):
        if found:
            chances, wins, hands = zip(*found, strict=True)
            said, came, count = fmean(chances), fmean(wins), len(set(hands))
            gaps += [abs(said - came)] if count >= FEWEST_HANDS else []
            print(f"    from {tenth / 10:.0%}: said {said:.1%}, won {came:.1%} ({count} hands)")
    worst = max(gaps, default=1)
    print(f"  calibration: within {100 * worst:.1f} points in {len(gaps)} tenths, over {rounds} rounds")
    return worst <= 0.07


def mistakes(rules: Rules, seats: int, options: argparse.Namespace, rng: Random) -> bool:
    """How many mistakes and blunders win fewer playouts than the move offered."""
    said, found = [], []
    for state, item in islice(_mistakes(rules, seats, rng), options.mistakes):
        made, best = parse_move(item["move"]), parse_move(item["best"])
        deals = [_dealt_again(state, rng) for _ in range(options.playouts)]
        said.append(item["loss"])
        found.append(
            fmean(_wins(deal, best, options.player) - _wins(deal, made, options.player) for deal in deals)
        )
    worse = fmean(loss > 0 for loss in found)
    print(
        f"  mistakes: {worse:.1%} of {len(found)} were worse over {options.playouts} playouts. "
        f"Mean loss {100 * fmean(said):.1f} points by the coach, {100 * fmean(found):.1f} by playouts"
    )
    return worse >= 0.8


def _mistakes(rules: Rules, seats: int, rng: Random) -> Iterator[tuple[State, coach.JudgedMove]]:
    """One from each match that has any, since those of one match are alike."""
    for bots in line_ups(seats, rng):
        record = play(rules, bots, rng)
        if items := [
            item for item in coach.review(record)["moves"] if item["label"] in ("mistake", "blunder")
        ]:
            item = rng.choice(items)
            yield next(islice(record.states(), item["at"], None)), item


def _dealt_again(state: State, rng: Random) -> State:
    """Reshuffles every card that the seat on turn cannot see, whatever the play so far suggests."""
    unseen = [card for seat, hand in enumerate(state.hands) if seat != state.turn for card in hand]
    unseen += state.stock
    cards = iter(rng.sample(unseen, len(unseen)))
    hands = [
        hand if seat == state.turn else tuple(islice(cards, len(hand)))
        for seat, hand in enumerate(state.hands)
    ]
    return state._replace(hands=tuple(hands), stock=tuple(cards), seed=rng.randbytes(32).hex())


def _wins(state: State, move: Move, player: str) -> bool:
    """Whether the seat on turn wins the round, after that move."""
    first = iter([move])

    def bot(view: View, rng: Random) -> Move:
        return next(first, None) or BOTS[player](view, rng)

    return next(round_endings(play_on(state, [bot] * len(state.hands), Random(0)))).winner == state.turn


def main() -> None:
    proofs = {proof.__name__: proof for proof in (praise, ranking, calibration, mistakes)}
    parser = argparse.ArgumentParser(description="Measure the coach.")
    parser.add_argument("--proofs", nargs="+", choices=proofs, default=list(proofs))
    parser.add_argument("--games", nargs="+", choices=STYLES, default=["durban", "classic"])
    parser.add_argument("--seats", nargs="+", type=int, default=[2, 4])
    parser.add_argument("--matches", type=int, default=400, help="of each player, for the praise")
    parser.add_argument("--trials", type=int, default=80, help="of ten matches, for the ranking")
    parser.add_argument("--rounds", type=int, default=2000, help="for the calibration")
    parser.add_argument("--mistakes", type=int, default=60, help="how many to play out")
    parser.add_argument("--playouts", type=int, default=150, help="of each mistake, and of the move offered")
    parser.add_argument("--player", choices=BOTS, default="hard", help="has every seat in the playouts")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    held = []
    for game, seats in product(options.games, options.seats):
        print(f"{game}, {seats} seats")
        for name in options.proofs:
            rng = Random(f"{options.seed}:{game}:{seats}:{name}")
            held.append(proofs[name](STYLES[game], seats, options, rng))
    sys.exit(not all(held))


if __name__ == "__main__":
    main()
