"""Events as sentences, for the table's log and for accounts of a match."""

from collections.abc import Sequence

from games.engine import events
from games.engine.cards import SUIT_NAMES, card_name


def narrate(event: events.Event, names: Sequence[str]) -> str:
    """One sentence in the past tense, so that "You" can stand for a name."""
    match event:
        case events.Played(seat, cards, named):
            suit = f" and named {SUIT_NAMES[named]}" if named else ""
            return f"{names[seat]} played {', '.join(map(card_name, cards))}{suit}."
        case events.Drew(seat, 0):
            return f"{names[seat]} couldn't play, and there was nothing to draw."
        case events.Drew(seat, count):
            return f"{names[seat]} drew {_cards(count)}."
        case events.Kept(seat):
            return f"{names[seat]} kept it."
        case events.Threatened(_, target, penalty):
            return f"{names[target]} must answer or take {penalty}."
        case events.Blocked(seat, penalty):
            return f"{names[seat]} blocked the {penalty}-card penalty."
        case events.TookPenalty(seat, count, penalty):
            short = f" of {penalty}: there were no more" if count < penalty else ""
            return f"{names[seat]} took {_cards(count)}{short}."
        case events.Skipped(seat, skipped):
            again = f", so {names[seat]} got another" if len(skipped) == len(names) - 1 else ""
            return f"Skip: {_all_of([names[other] for other in skipped])} lost a turn{again}."
        case events.Reversed(seat, again=True) | events.PlaysAgain(seat):
            return f"{names[seat]} got another turn."
        case events.Reversed() if len(names) == 2:
            return "Reverse: with two players the turn passes as usual."
        case events.Reversed(_, direction):
            return f"Reverse: play now goes {'clockwise' if direction == 1 else 'anticlockwise'}."
        case events.Called(seat, left):
            return f"{names[seat]} called {left}!"
        case events.MissedCall(seat, count):
            return f"{names[seat]} missed a call and took {_cards(count)}."
        case events.Reshuffled():
            return "The discards were shuffled into a new stock."
        case events.Dealt(round, top):
            return f"Round {round} starts on the {card_name(top)}."
        case events.RoundEnded(round, winner):
            if winner is None:
                return f"Round {round} reached the move limit, so nobody won it."
            return f"{names[winner]} went out and won round {round}."
        case events.MatchEnded():
            return "The match is over."


def _cards(count: int) -> str:
    return "a card" if count == 1 else f"{count} cards"


def _all_of(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
