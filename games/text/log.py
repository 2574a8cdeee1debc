"""What happened at a table, for its log, the match page and a transcript.

Every sentence has the same form for "you" as for a name.
"""

from collections.abc import Sequence

from games.engine import DURBAN, Rules, events
from games.engine.sides import side_of
from games.text.cards import SUIT_NAMES, card_name
from games.text.sides import side_name
from games.text.words import all_of, some_cards

# What happens besides moves, by the kind of a log's entry or a record's event. The placeholder is a name.
NOTES = {
    "timeout": "{} ran out of time.",
    "stand-in": "{} went quiet, so a bot took over.",
    "return": "{} came back.",
    "leave": "{} left, and a bot took the seat.",
    "grace": "{} got more time after a break in service.",
    "wait": "The site was down for a while, so the table waits for everyone to return.",
    "suspend": "Play was paused.",
    "resume": "Play goes on.",
    "abort": "The match was stopped.",
    "cap": "The time cap was reached, and a bot finished the match for everyone.",
}
REMOVED = "{} had to leave, and a bot took the seat."


def narrate(event: events.Event, names: Sequence[str], rules: Rules = DURBAN) -> str:
    """One sentence. `names` is in seat order. The rules matter only to a round's end."""
    match event:
        case events.Played(seat, cards, named):
            played = ", ".join(map(card_name, cards))
            if named:
                return f"{names[seat]} played {played} and named {SUIT_NAMES[named]}."
            return f"{names[seat]} played {played}."
        case events.Drew(seat, 0):
            return f"{names[seat]} couldn't play, and there was nothing to draw."
        case events.Drew(seat, count, playable=True):
            return f"{names[seat]} drew {some_cards(count)}."
        case events.Drew(seat, count):
            return f"{names[seat]} drew {some_cards(count)}, and the turn passed."
        case events.Kept(seat):
            return f"{names[seat]} kept it."
        case events.Threatened(_, target, penalty):
            return f"{names[target]} must answer or take {penalty}."
        case events.Blocked(seat, penalty):
            return f"{names[seat]} blocked the {penalty}-card penalty."
        case events.TookPenalty(seat, 0):
            return f"{names[seat]} took nothing, since there was nothing to draw."
        case events.TookPenalty(seat, count, penalty) if count < penalty:
            return f"{names[seat]} took only {count} of the {penalty} cards, since there were no more."
        case events.TookPenalty(seat, count):
            return f"{names[seat]} took {some_cards(count)}."
        case events.Skipped(seat, skipped):
            passed_over = all_of(names[other] for other in skipped)
            if len(skipped) == len(names) - 1:
                return f"{passed_over} lost a turn, so {names[seat]} got another."
            return f"{passed_over} lost a turn."
        case events.Reversed(seat, again=True):
            return f"With two players, a reverse gave {names[seat]} another turn."
        case events.Reversed() if len(names) == 2:
            return "With two players, a reverse passes the turn as usual."
        case events.Reversed(direction=1):
            return "The turn now goes clockwise."
        case events.Reversed():
            return "The turn now goes anticlockwise."
        case events.PlaysAgain(seat):
            return f"{names[seat]} got another turn."
        case events.Called(seat, left):
            return f"{names[seat]} called {left}!"
        case events.MissedCall(seat, count):
            return f"{names[seat]} missed a call and took {some_cards(count)}."
        case events.Reshuffled():
            return "The discards were shuffled into a new stock."
        case events.Dealt(round, top):
            return f"Round {round} starts on the {card_name(top)}."
        case events.RoundEnded(round, winner):
            if winner is None:
                return f"Round {round} reached the move limit, so nobody won it."
            if rules.partners:
                side = side_name(names, side_of(rules, winner))
                return f"{names[winner]} went out, so {side} won round {round}."
            return f"{names[winner]} went out and won round {round}."
        case events.MatchEnded():
            return "The match is over."
