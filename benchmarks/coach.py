"""The figures in docs/coach.md: `uv run python -m benchmarks.coach`. It exits 1 if a target is missed."""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, product
from random import Random
from statistics import fmean
from time import process_time
from typing import Any, TypeVar

from benchmarks.styles import BY_THE_BOOK, CAREFUL, CARELESS, RANDOM, first_fit
from games import coach
from games.bots import BOTS, LEVELS, Bot
from games.bots.hard.memory import recall
from games.bots.hard.outlook import Observer
from games.bots.playouts import play_on, round_endings
from games.coach.decision import Decision
from games.engine import DURBAN, STYLES, Move, Rules, State, View, apply, parse_move, start, view_of
from games.engine.events import RoundEnded
from games.engine.record import Record
from games.engine.sides import PARTNERS_SEATS, side_of
from games.text.review import VERDICTS

MATCHES_A_TRIAL = 10
# A decile with fewer hands is too noisy to compare with the target: at this size, one standard error is
# up to 3 points.
FEWEST_HANDS = 250
CALIBRATION_BATCH = 100
PRAISED: dict[str, Bot] = {player.__name__: player for player in (*RANDOM, first_fit, *BY_THE_BOOK)}
LENGTHS: dict[str, dict[str, Any]] = {
    "usual": {},
    "round": {"end_by": "rounds", "end_at": 1},
    "daily": {"end_by": "rounds", "end_at": 3},
    "50": {"end_by": "points", "end_at": 50},
}

T = TypeVar("T")


@dataclass(frozen=True)
class Table:
    rules: Rules
    seats: int
    options: argparse.Namespace

    def play(self, bots: Sequence[Bot], rng: Random) -> Record:
        state = self.deal(rng)
        moves = tuple(str(step.move) for step in play_on(state, bots, rng))
        return Record(self.rules, tuple(bot.__name__ for bot in bots), state.seed, moves, ())

    @property
    def praised(self) -> list[Bot]:
        return [PRAISED[name] for name in self.options.praised]

    def deal(self, rng: Random) -> State:
        return start(self.rules, self.seats, rng.randbytes(32).hex())

    def line_up(self, number: int, rng: Random) -> list[Bot]:
        """Careful and careless players in equal numbers, with each pair as often as any other."""
        pairs = list(product(CAREFUL, CARELESS))
        bots = pairs[number % len(pairs)] if self.seats == 2 else ((*CAREFUL, *CARELESS) * 3)[: self.seats]
        return rng.sample(bots, self.seats)

    def sample(self, pool: Executor, trial: Callable[["Table", int, Random], T], numbers: range) -> list[T]:
        """Each trial has a seed of its own, so the number of workers changes no figure."""
        return list(pool.map(partial(self._run, trial), numbers, chunksize=1 + len(numbers) // 20))

    def _run(self, trial: Callable[["Table", int, Random], T], number: int) -> T:
        return trial(self, number, Random(f"{self.options.seed}:{trial.__name__}:{number}"))


def praise(table: Table, pool: Executor) -> bool:
    """How often one match tells each kind of player that they played well."""
    matches = table.options.matches * len(table.praised) // (table.seats // 2)
    told: dict[Bot, Counter[str | None]] = {player: Counter() for player in table.praised}
    for seats in table.sample(pool, _verdicts, range(matches)):
        for player, verdict in seats:
            told[player][verdict] += 1
    for player, verdicts in told.items():
        shares = (f"{one or 'none'} {verdicts[one] / verdicts.total():.0%}" for one in (*VERDICTS, None))
        print(f"  praise, {player.__name__}: {', '.join(shares)}")
    well = {player: verdicts["well"] / verdicts.total() for player, verdicts in told.items()}
    held = all(well[one] <= 0.15 for one in well if one in RANDOM)
    held &= all(well[one] >= 0.45 for one in well if one in BY_THE_BOOK)
    # The targets are set for Play now's table alone.
    return held or (table.rules, table.seats) != (DURBAN, 4)


def _verdicts(table: Table, number: int, rng: Random) -> list[tuple[Bot, str | None]]:
    """Half of the seats are measured. The others hold any of the site's bots."""
    praised = table.praised
    bots = [praised[number % len(praised)], *rng.choices(praised, k=table.seats // 2 - 1)]
    bots += [BOTS[level] for level in rng.choices(LEVELS, k=table.seats - len(bots))]
    rng.shuffle(bots)
    record = table.play(bots, rng)
    unmeasured = {step.at for step in record.steps() if bots[step.seat] not in praised}
    seats = zip(bots, coach.review(record, made_for=unmeasured)["seats"], strict=True)
    return [(bot, seat["verdict"]) for bot, seat in seats if bot in praised]


def ranking(table: Table, pool: Executor) -> bool:
    """How often ten matches put a careful player above a careless one at the same table."""
    pairs, rounds, seconds = zip(*table.sample(pool, _ten_matches, range(table.options.trials)), strict=True)
    by_accuracy, by_wins = zip(*(pair for trial in pairs for pair in trial), strict=True)
    careful_out = [careful for trial in rounds for careful in trial]
    print(
        f"  ranking: {fmean(by_accuracy):.1%} of {len(by_accuracy)} pairs "
        f"(by rounds won, {fmean(by_wins):.0%}). "
        f"The careful went out in {fmean(careful_out):.1%} of {len(careful_out)} rounds. "
        f"A review took {1000 * sum(seconds) / len(careful_out):.0f} ms a round"
    )
    return fmean(by_accuracy) >= 0.9


def _ten_matches(
    table: Table, number: int, rng: Random
) -> tuple[list[tuple[bool, float]], list[bool], float]:
    """Whether accuracy and wins rank each pair rightly, whether the careful went out, and the CPU time."""
    bots, seats = table.line_up(number, rng), table.seats
    accuracies: list[list[float]] = [[] for _ in bots]
    wins, careful_out, seconds = Counter[int](), [], 0.0
    for match in range(MATCHES_A_TRIAL):
        order = [(player + match) % seats for player in range(seats)]
        record = table.play([bots[player] for player in order], rng)
        began = process_time()
        review = coach.review(record)
        seconds += process_time() - began
        for player, seat in zip(order, review["seats"], strict=True):
            accuracies[player] += [] if seat["accuracy"] is None else [seat["accuracy"]]
        for round in review["rounds"]:
            if round["winner"] is not None:
                wins.update(order[one] for one in side_of(table.rules, round["winner"]))
                careful_out.append(bots[order[round["winner"]]] in CAREFUL)
    pairs = [
        (
            fmean(accuracies[good]) > fmean(accuracies[bad]),
            0.5 if wins[good] == wins[bad] else wins[good] > wins[bad],
        )
        for good, bad in product(range(seats), repeat=2)
        if bots[good] in CAREFUL and bots[bad] in CARELESS
    ]
    return pairs, careful_out, seconds


def calibration(table: Table, pool: Executor) -> bool:
    """How often hard bots win, for each tenth of the predicted chance."""
    rounds: list[list[tuple[float, bool, int]]] = []
    batch = range(CALIBRATION_BATCH)
    while len(rounds) < table.options.rounds:
        rounds += (round for match in table.sample(pool, _chances, batch) for round in match)
        batch = range(batch.stop, batch.stop + CALIBRATION_BATCH)
    tenths: list[list[tuple[float, bool, object]]] = [[] for _ in range(10)]
    for number, round in enumerate(rounds):
        for chance, won, seat in round:
            # Partners win together, so their two hands are one piece of evidence.
            tenths[min(9, int(chance * 10))].append((chance, won, (number, side_of(table.rules, seat))))
    gaps = []
    for tenth, found in enumerate(tenths):
        if found:
            chances, wins, hands = zip(*found, strict=True)
            said, came, count = fmean(chances), fmean(wins), len(set(hands))
            gaps += [abs(said - came)] if count >= FEWEST_HANDS else []
            print(f"    from {tenth / 10:.0%}: said {said:.1%}, won {came:.1%} ({count} hands)")
    worst = max(gaps, default=1)
    print(f"  calibration: within {100 * worst:.1f} points in {len(gaps)} tenths, over {len(rounds)} rounds")
    return worst <= 0.07


def _chances(table: Table, number: int, rng: Random) -> list[list[tuple[float, bool, int]]]:
    """By round, each chance that a review would give, whether it came true, and whose it was.

    The coach's best move is the hard bot's, so one pass both plays the match and judges it.
    """
    state, rounds = table.deal(rng), []
    while (seat := state.turn) is not None:
        view = view_of(state, seat)
        if not state.moves:
            memory, said = recall(view), []
        decision = Decision(Observer(view, memory))
        if not decision.forced:
            said.append((decision.best.chance, seat))
        state, happened = apply(state, decision.moves[0] if decision.forced else decision.best.move)
        if ended := next((event for event in happened if isinstance(event, RoundEnded)), None):
            rounds.append([(chance, ended.winner in side_of(table.rules, own), own) for chance, own in said])
        else:
            memory.watch(happened)
    return rounds


def mistakes(table: Table, pool: Executor) -> bool:
    """How many mistakes and blunders win fewer playouts than the move offered."""
    said, found = zip(*table.sample(pool, _played_out, range(table.options.mistakes)), strict=True)
    worse = fmean(loss > 0 for loss in found)
    print(
        f"  mistakes: {worse:.1%} of {len(found)} were worse over {table.options.playouts} playouts. "
        f"Mean loss {100 * fmean(said):.1f} points by the coach, {100 * fmean(found):.1f} by playouts"
    )
    return worse >= 0.8


def _played_out(table: Table, number: int, rng: Random) -> tuple[float, float]:
    """One mistake's loss, by the coach and by playouts. Those of one match are alike, so each has its own."""
    items: list[coach.JudgedMove] = []
    while not items:
        record = table.play(table.line_up(number, rng), rng)
        items = [item for item in coach.review(record)["moves"] if item["label"] in ("mistake", "blunder")]
    item, player = rng.choice(items), table.options.player
    state = next(islice(record.states(), item["at"], None))
    made, best = parse_move(item["move"]), parse_move(item["best"])
    deals = [_dealt_again(state, rng) for _ in range(table.options.playouts)]
    return item["loss"], fmean(_wins(deal, best, player) - _wins(deal, made, player) for deal in deals)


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
    """Whether the side on turn wins the round, after that move."""
    first = iter([move])

    def bot(view: View, rng: Random) -> Move:
        return next(first, None) or BOTS[player](view, rng)

    ended = next(round_endings(play_on(state, [bot] * len(state.hands), Random(0))))
    return state.turn is not None and ended.winner in side_of(state.rules, state.turn)


def main() -> None:
    proofs = {proof.__name__: proof for proof in (praise, ranking, calibration, mistakes)}
    seatings = [*map(str, range(2, 7)), "partners"]
    parser = argparse.ArgumentParser(description="Measure the coach.")
    parser.add_argument("--proofs", nargs="+", choices=proofs, default=list(proofs))
    parser.add_argument("--games", nargs="+", choices=STYLES, default=["durban", "classic"])
    parser.add_argument("--seats", nargs="+", choices=seatings, default=["2", "3", "4", "partners"])
    parser.add_argument("--lengths", nargs="+", choices=LENGTHS, default=["usual"], help="of a match")
    parser.add_argument("--matches", type=int, default=400, help="of each player, for the praise")
    parser.add_argument("--praised", nargs="+", choices=PRAISED, default=list(PRAISED), help="which players")
    parser.add_argument("--trials", type=int, default=80, help="of ten matches, for the ranking")
    parser.add_argument("--rounds", type=int, default=2000, help="at least, for the calibration")
    parser.add_argument("--mistakes", type=int, default=60, help="how many to play out")
    parser.add_argument("--playouts", type=int, default=150, help="of each mistake, and of the move offered")
    parser.add_argument("--player", choices=BOTS, default="hard", help="has every seat in the playouts")
    parser.add_argument("--workers", type=int, help="processes; one for each core unless given")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    held = []
    with ProcessPoolExecutor(options.workers) as pool:
        for game, seats, length in product(options.games, options.seats, options.lengths):
            print(f"{game}, seats: {seats}, length: {length}", flush=True)
            rules = replace(STYLES[game], partners=seats == "partners", **LENGTHS[length])
            table = Table(rules, PARTNERS_SEATS if rules.partners else int(seats), options)
            held += [proofs[name](table, pool) for name in options.proofs]
    sys.exit(not all(held))


if __name__ == "__main__":
    main()
