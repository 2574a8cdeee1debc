"""What the browser is told, so that it needs no rules of its own."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.urls import reverse

from games.engine import DURBAN, Rules
from games.engine.cards import JOKER, SUITS, Card, deck_ranks
from games.engine.sides import PARTNERS_SEATS, sides
from games.league.models import Event, EventTable
from games.league.sides import by_side, round_the_table
from games.rooms.choosing.rules_form import Ruleset
from games.text.options import title

SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))
RANK_NAMES = {"J": "Jack", "Q": "Queen", "K": "King", "A": "Ace"}
SIDES = sides(replace(DURBAN, partners=True), PARTNERS_SEATS)


def describe_rules(name: str, rules: Rules) -> dict[str, Any]:
    end = {"by": rules.end_by, "at": rules.end_at}
    return {"name": name, "keys": _keys(rules), "end": end, "sides": SIDES if rules.partners else None}


def describe_rulesets(rulesets: Mapping[str, Ruleset]) -> dict[str, Any]:
    return {key: describe_rules(ruleset.name, ruleset.rules) for key, ruleset in rulesets.items()}


def describe_table(event: Event, table: EventTable) -> dict[str, Any]:
    seats, rules = table.seats.select_related("entrant__player").order_by("pk"), event.played_as.rules
    return {
        "title": str(table),
        "event": {"name": event.name, "url": event.get_absolute_url()},
        "url": reverse("table_scorepad", args=[event.pk, table.seating]),
        "resultUrl": reverse("table_result", args=[event.pk, table.seating]),
        "names": [seat.entrant.player.name for seat in round_the_table(seats)],
        "fields": [f"score-{first.pk}" for first, *_ in by_side(seats)],
        "rules": describe_rules(title(rules), rules),
    }


def _keys(rules: Rules) -> list[dict[str, Any]]:
    """A key for each rank, or for each of its cards where the suit changes their value."""

    def key(label: str, name: str, cards: list[Card]) -> dict[str, Any]:
        return {"label": label, "name": name, "cards": cards, "points": rules.points[cards[0]]}

    keys = []
    for rank in deck_ranks(rules.deck):
        name, cards = RANK_NAMES.get(rank, rank), [rank + suit for suit in SUITS]
        if len({rules.points[card] for card in cards}) == 1:
            keys.append(key(rank, name, cards))
        else:
            keys += [key(rank + SUIT_SIGNS[s], f"{name} of {SUIT_NAMES[s]}", [rank + s]) for s in SUITS]
    return [*keys, key("★", "Joker", [JOKER])] if rules.jokers else keys
