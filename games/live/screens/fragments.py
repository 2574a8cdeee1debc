"""The pieces of a table's HTML. Each depends on a few small values, so nearly all come from a cache."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.html import format_html, strip_spaces_between_tags
from django.utils.safestring import SafeString

from games.engine import Move, Rules
from games.engine.cards import JOKER, RANK, RANKS, SUIT, Card
from games.engine.choices import CardChoice
from games.text.cards import badge

# Red and black alternate, so that neighbouring suits are told apart at a glance.
_SUIT_ORDER = "SHCD"
_PLACES = {card: (_SUIT_ORDER.index(SUIT[card]), RANKS.index(RANK[card])) for card in RANK if card != JOKER}
_SORT_KEYS = {
    "suit": {card: 13 * suit + rank for card, (suit, rank) in _PLACES.items()} | {JOKER: 52},
    "rank": {card: 4 * rank + suit for card, (suit, rank) in _PLACES.items()} | {JOKER: 52},
}
_NO_CHOICE = CardChoice()


def render(template: str, **context: object) -> SafeString:
    return SafeString(strip_spaces_between_tags(render_to_string(f"table/{template}.html", context)).strip())


def in_order(cards: Sequence[Card], sort_by: str = "suit") -> list[Card]:
    return sorted(cards, key=_SORT_KEYS[sort_by].__getitem__)


def hand(
    cards: Sequence[Card],
    choices: Mapping[Card, CardChoice],
    drawn: Card | None,
    powers: Mapping[Card, str],
    sort_by: str,
) -> SafeString:
    buttons = []
    previous, copy = None, 0
    for card in in_order(cards, sort_by):
        previous, copy = card, copy + 1 if card == previous else 1
        buttons.append(_held_card(card, copy, powers[card], choices.get(card, _NO_CHOICE), card == drawn))
    return SafeString(f'<div id="hand" hx-swap-oob="morph">{"".join(buttons)}</div>')


@lru_cache(4096)
def _held_card(card: Card, copy: int, power: str, choice: CardChoice, drawn: bool) -> SafeString:
    # static/table/choices.js reads this.
    ways = [f"-{'-'.join(cards)}-" if in_order else " ".join(cards) for cards, in_order in choice.followers]
    return render(
        "parts/held_card",
        card=card,
        copy=copy,
        power=power,
        choice=choice,
        followers=",".join(ways),
        drawn=drawn,
    )


def _cached_part(template: str, *variables: str) -> Callable[..., SafeString]:
    """A function that takes the template's variables in this order, and caches what it renders."""

    @lru_cache(4096)
    def part(*values: object) -> SafeString:
        return render(f"parts/{template}", **dict(zip(variables, values, strict=True)))

    return part


controls = _cached_part("controls", "calls", "due_at", "can_draw", "can_pass", "penalty")
pile = _cached_part("pile", "top", "power")
flow = _cached_part("flow", "suit", "direction", "penalty")
stock = _cached_part("stock", "count")
count = _cached_part("count", "seat", "cards", "few")
score = _cached_part("score", "seat", "points")
round_name = _cached_part("round", "round", "end_by", "end_at")
seat = _cached_part("seat", "nameplate", "mine", "away", "side", "partner", "count", "score")
prompts = _cached_part("prompts", "rules", "timer", "stand_in", "alone")
reaction = _cached_part("reaction", "seat", "words")


def refusal(message: str) -> SafeString:
    return render("parts/refusal", message=message)


def hint(move: Move, reason: str, penalty: int) -> SafeString:
    return render("parts/hint", move=move, reason=reason, penalty=penalty)


def signal(version: int, closed: bool, panel_follows: bool, drawn_for: str) -> str:
    """The room's version, from which static/table/room.js decides whether to fetch a panel."""
    marks = " data-panel-follows" * panel_follows + f' data-drawn-for="{drawn_for}"' * bool(drawn_for)
    return f'<i id="signal" data-latest="{version}"{marks}{" data-closed" * closed}></i>'


def offer(moves: int | None) -> str:
    return '<i id="offer"></i>' if moves is None else f'<i id="offer" data-version="{moves}"></i>'


def trouble(words: str) -> str:
    return f'<p id="offline" hx-swap-oob="innerHTML">{words}</p>'


def stage(content: SafeString) -> str:
    return f'<div id="stage" hx-swap-oob="morph">{content}</div>'


def power_marks(card: Card, rules: Rules | None) -> str:
    """A card's attributes for its power: one for styles, and one with the word that shows."""
    if not rules or not (word := badge(card, rules)):
        return ""
    return format_html(' data-power="{}" data-badge="{}"', rules.power[card], word)
