"""Playing many rounds side by side, and turning them into training samples by TD(λ)."""

from random import Random
from typing import NamedTuple

import numpy as np

from games.bots.hard.cardsets import card_sets
from games.bots.hard.choices import Choice, choices, choices_from, waiting_moves
from games.bots.hard.memory import Memory
from games.bots.hard.outlook import Observer
from games.bots.hard.stakes import worth
from games.engine import Move, apply, view_of
from games.engine.deal import deal
from games.engine.events import RoundEnded
from tools.tune.learner import Floats, Learner
from tools.tune.tables import Table

# How far a sample trusts what happened later, rather than the next turn's own estimate.
LAMBDA = 0.7
# What it costs the standing to draw or keep while able to play, divided by the number of players.
# The bot then does so only for a real gain.
STALLING_COST = 0.028
# The spread of the noise that makes the learner try moves that are nearly as good as the best.
EXPLORATION_NOISE = 0.003
# How often it makes any move at all, so that the coach knows what bad moves are worth.
RANDOM_MOVE_RATE = 0.025
# A round is cut short here, and judged as it stands.
MOVE_CAP = 300


class Step(NamedTuple):
    """`chosen`, `best` and `cost` each hold a standing and a chance, as the network's outputs do."""

    numbers: Floats
    chosen: Floats
    best: Floats
    cost: tuple[float, float]
    forced: bool


class Round:
    """One round in progress."""

    def __init__(self, table: Table, rng: Random, explores: bool = True) -> None:
        self.table, self.rng, self.explores = table, rng, explores
        # The arena's seeds are hex digits, so it can never be dealt one of these.
        self.state = deal(table.rules, f"tune {rng.getrandbits(64)}", table.round, table.scores)
        self.memory = Memory(card_sets(table.rules, len(table.bots)), len(table.bots))
        self.memory.watch(self.state.history)
        self.steps: list[list[Step]] = [[] for _ in table.bots]
        self.choices: list[Choice] = []
        self.usual = 0  # how many of them the bot itself would weigh
        self.moves_at_random = False
        self.ended: RoundEnded | None = None

    def advance(self) -> list[list[float]]:
        """Play on to the learner's next turn, and return its outlooks. There are none at the end."""
        while not self.ended and self.state.moves < MOVE_CAP and (seat := self.state.turn) is not None:
            view = view_of(self.state, seat)
            if bot := self.table.bots[seat]:
                self._move(bot(view, self.rng))
                continue
            self.choices = choices(view)
            if self.choices[0].hand:
                self.usual, self.moves_at_random = (
                    len(self.choices),
                    self.explores and self.rng.random() < RANDOM_MOVE_RATE,
                )
                if self.moves_at_random and all(choice.moves[0].cards for choice in self.choices):
                    self.choices += choices_from(view, waiting_moves(view))
                observer = Observer(view, self.memory)
                return [observer.outlook(choice).numbers() for choice in self.choices]
            self._move(self.choices[0].moves[0])
        return []

    def choose(self, rows: Floats, estimates: Floats) -> None:
        assert self.state.turn is not None
        standings = estimates[: self.usual, 0]
        noisy = standings + [EXPLORATION_NOISE * self.explores * self.rng.expovariate(1) for _ in standings]
        index = self.rng.randrange(len(rows)) if self.moves_at_random else int(noisy.argmax())
        chosen = self.choices[index]
        stalls = not chosen.moves[-1].cards and len(chosen.hand) > len(self.choices[0].hand)
        cost = STALLING_COST / len(self.steps) if stalls else 0
        step = Step(rows[index], estimates[index], estimates[standings.argmax()], (cost, 0), self.usual == 1)
        self.steps[self.state.turn].append(step)
        for move in chosen.moves:
            self._move(move)

    def samples(self) -> list[tuple[Floats, Floats]]:
        """Each outlook chosen, with the standing and the chance that it proved to have."""
        found = []
        for seat, steps in enumerate(self.steps):
            if not steps:
                continue
            target = self._result(seat, self.ended) if self.ended else steps[-1].chosen.copy()
            if any(self.table.bots):
                target[1] = np.nan
            for step in reversed(steps):
                target = target - np.array(step.cost, np.float32)
                found.append((step.numbers, target))
                # Counting from the best choice keeps the cost of exploring out of earlier samples.
                target = step.best + LAMBDA * (target - step.chosen)
        return found

    def _result(self, seat: int, ended: RoundEnded) -> Floats:
        rules, round, before, _ = self.table
        scores = [score + points for score, points in zip(before, ended.points, strict=True)]
        return np.array([worth(rules, round, scores, seat), ended.winner == seat], np.float32)

    def _move(self, move: Move) -> None:
        self.state, happened = apply(self.state, move)
        self.ended = next((event for event in happened if isinstance(event, RoundEnded)), None)
        if not self.ended:
            self.memory.watch(happened)


def play_out(rounds: list[Round], learner: Learner) -> None:
    while waiting := [(round, rows) for round in rounds if (rows := round.advance())]:
        rounds = [round for round, _ in waiting]
        numbers = np.array([row for _, rows in waiting for row in rows], np.float32)
        estimates = learner.estimate(numbers)
        first = 0
        for round, rows in waiting:
            own = slice(first, first + len(rows))
            round.choose(numbers[own], estimates[own])
            first = own.stop
