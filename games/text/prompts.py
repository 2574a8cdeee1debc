"""What the table says to the player on turn."""

from games.engine import Move, Power, Rules, View
from games.engine.view import fits
from games.text.cards import SUIT_NAMES, card_name
from games.text.words import counted, number_word, one_of, some_cards


def prompt(view: View) -> str:
    """The status line of the seat on turn."""
    if view.drawn:
        name = card_name(view.drawn)
        return f"Play the {name} or keep it" if view.can_pass else f"Play the {name}"
    if view.playable:
        return f"{_answers_held(view)} or take {view.penalty}" if view.penalty else "Your turn"
    if view.penalty:
        return f"You must take {some_cards(view.penalty)}"
    if any(fits(view.rules, card, view.top, view.suit) for card in view.hand):
        return "No going out on a power card, so draw"
    return "Your turn: nothing fits, so draw"


def _answers_held(view: View) -> str:
    blocks = {view.rules.power[card] in (Power.BLOCK, Power.WILD) for card in view.playable}
    if len(blocks) == 2:
        return "Block, pass it on"
    return "Block it" if True in blocks else "Pass it on"


def instruction(move: Move, penalty: int) -> str:
    """A move as a hint gives it."""
    if move.action == "pass":
        return "Keep it."
    if move.action == "draw":
        return f"Take {penalty}." if penalty else "Draw."
    cards = ", then ".join(map(card_name, move.cards))
    if not move.suit:
        return f"Call and play {cards}." if move.call else f"Play {cards}."
    suit = SUIT_NAMES[move.suit]
    return f"Call, play {cards} and name {suit}." if move.call else f"Play {cards} and name {suit}."


def called_hands(rules: Rules) -> str:
    """The hands that must be called: "1, 2 or 3 cards", "1 card"."""
    if rules.call_from == 1:
        return counted(1, "card")
    return f"{one_of(map(str, range(1, rules.call_from + 1)))} cards"


def call_reminder(rules: Rules) -> str:
    return f"Going down to {called_hands(rules)} without a call costs you {_missed_call(rules)}."


def call_missed(rules: Rules) -> str:
    advice = f"Press Call before each play that leaves you {called_hands(rules)}."
    return f"You didn’t call, which costs {_missed_call(rules)}. {advice}"


def call_first(rules: Rules) -> str:
    return f"Press Call first, or take {_missed_call(rules)}."


def _missed_call(rules: Rules) -> str:
    return "one card" if rules.call_penalty == 1 else f"{number_word(rules.call_penalty)} cards"
