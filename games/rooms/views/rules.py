from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.engine import DURBAN, Rules
from games.engine.cards import SUIT, Card, deck_ranks
from games.engine.styles import house_rules, style_of
from games.engine.view import fits
from games.rooms.access import find_room
from games.rooms.choosing.rules_form import NAMED_RULESETS, RulesForm
from games.rooms.templatetags.lobby import rules_summary
from games.text import guide
from games.text.power_cards import power_cards
from games.text.words import counted
from games.web.views import fresh_page, page


class Topic(NamedTuple):
    """A folded part of the rules page."""

    heading: str
    points: list[guide.Point]
    pictures: Sequence[tuple[Card, str]] = ()  # cards, with their captions

    @property
    def has_rulings(self) -> bool:
        return any(point.ours for point in self.points)


@page
def rules(request: HttpRequest) -> HttpResponse:
    """A preset, with any options that the address changes, so that a table can link to its own rules."""
    form = RulesForm({**request.GET.dict(), "preset": request.GET.get("preset", "durban").strip().lower()})
    shown = form.rules if form.is_valid() else form.rules_of.get(form.data["preset"], DURBAN)
    shown = replace(shown, partners=request.GET.get("partners") == "true")
    style, custom = style_of(shown), house_rules(shown)
    basics = guide.basics(shown) + list(guide.calls(shown))[:1]
    context = {
        "style": style,
        "rulesets": NAMED_RULESETS,
        "ruleset": NAMED_RULESETS[style],
        "unreadable": form.errors.keys() - {"preset"},
        "rules": shown,
        "custom": custom,
        "marked": custom or shown.changes(),
        "example": _example(shown),
        "power_cards": power_cards(shown),
        "basics": basics,
        "topics": _topics(shown),
    }
    return render(request, "rooms/rules/page.html", context)


@fresh_page
def room_rules(request: HttpRequest, code: str) -> HttpResponse:
    room = find_room(request, code)
    players = room.match.participants.count() if room.match else room.seats.count()
    return render(request, "rooms/rules/summary.html", rules_summary(room.rules, players))


def _topics(rules: Rules) -> list[Topic]:
    """All that the basics of a turn and the first point about each power card leave out."""
    fine_points = [
        *guide.the_deal(rules),
        *(point for point in guide.a_turn(rules) if point.ours),
        *(
            point._replace(text=f"{power.rank}: {point.text}")
            for power in power_cards(rules)
            for point in power.points[1:]
        ),
    ]
    topics = [
        Topic("Penalties", list(guide.penalties(rules)), _penalty_chain(rules)),
        Topic(guide.calls_heading(rules), list(guide.calls(rules))),
        Topic("Scoring and winning", list(guide.winning(rules)), _scored(rules)),
        Topic("Partners: two against two", [] if rules.partners else list(guide.partners())),
        Topic("The deal, and fine points", fine_points),
    ]
    return [topic for topic in topics if topic.points]


def _example(rules: Rules) -> dict[str, object]:
    """A top card, and a hand that shows each way to match it and a card that does not."""
    ranks = [rank for rank in deck_ranks(rules.deck) if rank != rules.wild]
    *_, low, high, middle = sorted(ranks, key=lambda rank: not rules.power[rank + "H"])
    top = middle + "H"
    hand = (high + "H", middle + "S", rules.wild + "C", low + "D")
    return {"top": top, "hand": [(card, fits(rules, card, top, SUIT[top])) for card in hand]}


def _penalty_chain(rules: Rules) -> list[tuple[Card, str]]:
    """Two take cards and a block, each with what the next player then owes."""
    if not rules.take:
        return []
    chain = [
        (rules.take + "H", f"Take {rules.take_amount}"),
        (rules.take + "S", f"Take {2 * rules.take_amount}"),
    ]
    if rules.ace_block != "off":
        return [*chain, ("AS", "Blocked")]
    return [*chain, (rules.wild + "D", "Blocked")] if rules.wild_block else chain


def _scored(rules: Rules) -> list[tuple[Card, str]]:
    """A card of each kind of value."""
    kinds = (rules.wild, "Q" if rules.wild == "K" else "K", "10" if rules.wild == "9" else "9", "A")
    cards = [rank + suit for rank, suit in zip(dict.fromkeys(kinds), "DSHC", strict=False)]
    return [(card, counted(rules.points[card], "point")) for card in cards]
