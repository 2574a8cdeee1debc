"""What a lesson is written in. The learner has seat 0, and the rules are Durban's."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from games.engine import DURBAN, State, events
from games.engine.cards import SUIT, Card, pack, without
from games.engine.shuffle import shuffled

LEARNER = 0
# Clockwise from the learner's left.
OPPONENTS = ("Hadeda", "Vervet", "Gecko")
SEED = "0" * 64
ANY_CARD = "."


@dataclass(frozen=True)
class Task:
    """One move of the learner's."""

    goal: str
    answer: str
    # Shown once it is made, while the others reply.
    outcome: str
    # Why another legal move is wrong: by its card, or for "draw", "pass", "suit" or any other "play".
    why_not: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Step:
    """A position, and the moves from it: a task for each of the learner's, and the others' in notation."""

    # In seat order. A dot stands for any card that the step does not name.
    hands: tuple[str, ...]
    top: Card
    moves: tuple[Task | str, ...]
    stock: str = ""  # its top cards
    first: int = LEARNER
    # Shown while others move before the first task.
    intro: str = ""

    def deal(self) -> State:
        hands, stock = [hand.split() for hand in self.hands], self.stock.split()
        named = [card for hand in hands for card in hand if card != ANY_CARD] + [self.top, *stock]
        rest = iter(shuffled(without(pack(DURBAN.deck, DURBAN.jokers), named), SEED, 1, 0))
        dealt = tuple(tuple(next(rest) if card == ANY_CARD else card for card in hand) for hand in hands)
        return State(
            DURBAN,
            SEED,
            round=1,
            scores=(0,) * len(hands),
            hands=dealt,
            stock=(*stock, *rest),
            discards=(self.top,),
            suit=SUIT[self.top],
            turn=self.first,
            history=(events.Dealt(1, self.top),),
        )


@dataclass(frozen=True, eq=False)
class Lesson:
    slug: str
    title: str
    summary: str
    steps: tuple[Step, ...]
    # The kinds of slip, of games.text.review.SLIPS, that it helps with.
    slips: tuple[str, ...] = ()
