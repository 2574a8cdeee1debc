"""Playing many rounds side by side, and turning them into lessons by TD(λ)."""

from random import Random
from typing import NamedTuple

import numpy as np

from games.bots import Bot
from games.bots.hard.cardsets import card_sets
from games.bots.hard.choices import Choice, choices
from games.bots.hard.memory import Memory
from games.bots.hard.outlook import Observer
from games.bots.hard.stakes import worth
from games.engine import Move, State, apply, view_of
from games.engine.events import RoundEnded
from tools.tune.learner import Floats, Learner

# How far a lesson trusts what happened later, rather than the next turn's own estimate.
LAMBDA = 0.6
# What it costs to draw or keep while able to play. The bot then does so only for a real gain.
DAWDLING = 0.003
# A round is cut short here, and judged as it stands.
LONGEST = 160


class Step(NamedTuple):
    numbers: Floats
    chosen: float
    best: float
    cost: float


class Round:
    """One round in progress. A seat whose bot is None is the learner's."""

    def __init__(self, state: State, bots: list[Bot | None]) -> None:
        self.start = self.state = state
        self.bots = bots
        self.memory = Memory(card_sets(state.rules, len(bots)), len(bots))
        self.memory.watch(state.history)
        self.steps: list[list[Step]] = [[] for _ in bots]
        self.choices: list[Choice] = []
        self.points: tuple[int, ...] | None = None

    def advance(self, rng: Random) -> list[list[float]]:
        """Play on to the learner's next turn, and return its outlooks. There are none at the end."""
        while self.points is None and self.state.moves < LONGEST and (seat := self.state.turn) is not None:
            view = view_of(self.state, seat)
            if bot := self.bots[seat]:
                self._move(bot(view, rng))
                continue
            self.choices = choices(view, seat)
            if self.choices[0].hand:
                observer = Observer(view, seat, self.memory)
                return [observer.outlook(choice).numbers() for choice in self.choices]
            self._move(self.choices[0].moves[0])
        return []

    def choose(self, index: int, numbers: Floats, worths: list[float]) -> None:
        assert self.state.turn is not None
        dawdles = len(self.choices[index].hand) > min(len(choice.hand) for choice in self.choices)
        cost = DAWDLING if dawdles and not self.choices[index].moves[-1].cards else 0
        self.steps[self.state.turn].append(Step(numbers, worths[index], max(worths), cost))
        for move in self.choices[index].moves:
            self._move(move)

    def result(self, seat: int) -> float:
        assert self.points is not None
        scores = [score + points for score, points in zip(self.start.scores, self.points, strict=True)]
        return worth(self.start.rules, self.start.round, scores, seat)

    def lessons(self) -> list[tuple[Floats, float]]:
        """Each outlook chosen, with what it proved to be worth."""
        found = []
        for seat, steps in enumerate(self.steps):
            if not steps:
                continue
            target = self.result(seat) if self.points else steps[-1].chosen
            for step in reversed(steps):
                target -= step.cost
                found.append((step.numbers, target))
                # Counting from the best choice keeps the cost of exploring out of earlier lessons.
                target = step.best + LAMBDA * (target - step.chosen)
        return found

    def _move(self, move: Move) -> None:
        self.state, happened = apply(self.state, move)
        for event in happened:
            if isinstance(event, RoundEnded):
                self.points = event.points
                return
        self.memory.watch(happened)


def play_out(rounds: list[Round], learner: Learner, rng: Random, daring: float) -> None:
    """Finish the rounds. `daring` is the spread of the noise that makes the learner try other moves."""
    while waiting := [(round, rows) for round in rounds if (rows := round.advance(rng))]:
        rounds = [round for round, _ in waiting]
        numbers = np.array([row for _, rows in waiting for row in rows], np.float32)
        worths = learner.judge(numbers).tolist()
        first = 0
        for round, rows in waiting:
            own = worths[first : first + len(rows)]
            noise = daring * (8 if rng.random() < 0.08 else 1)
            index = max(range(len(own)), key=lambda at: own[at] + noise * rng.expovariate(1))
            round.choose(index, numbers[first + index], own)
            first += len(rows)
