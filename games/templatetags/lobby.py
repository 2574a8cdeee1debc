"""A table's rules in words, for the lobby's pages."""

from itertools import chain
from typing import Any

from django import template

from games.engine import Rules
from games.models import Room
from games.rooms import guide, wording

register = template.Library()
register.filter("rules_title", wording.title)
register.filter("match_length", wording.length)


@register.filter
def differs(point: guide.Point, rules: Rules) -> bool:
    """Whether the point rests on an option that is not the preset's."""
    return not rules.changes().keys().isdisjoint(point.options)


@register.inclusion_tag("rules/summary.html")
def rules_summary(rules: Rules, players: int) -> dict[str, Any]:
    """The rules in brief, with what differs from the preset marked. It shows no cards, only ranks."""
    topics = (guide.a_turn, guide.penalties, guide.calls, guide.winning)
    points = chain(guide.the_deal(rules, players), *(topic(rules) for topic in topics))
    return {
        "rules": rules,
        "style": wording.style_of(rules),
        "differences": wording.differences(rules),
        "power_cards": guide.power_cards(rules),
        "points": [point for point in points if not point.ours],
    }


@register.filter
def invitation(room: Room) -> str:
    host = f"{room.owner.name}’s" if room.owner else "a"
    return f"Join {host} Crazy 8 table"


@register.filter
def at_a_glance(room: Room) -> str:
    name, length = wording.title(room.rules), wording.length(room.rules).lower()
    timer = f"{room.timer} s a turn" if room.timer else "no timer"
    return f"{name} rules, {room.size} seats, {length}, {timer}. Play in your browser: no app, no sign-up."
