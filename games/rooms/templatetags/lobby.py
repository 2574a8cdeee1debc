"""A table's rules in words, for the lobby's pages."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import chain
from typing import Any

from django import template
from django.utils.http import urlencode

from games.engine import DURBAN, STYLES, Rules
from games.engine.rules import PLAYERS
from games.engine.styles import house_rules, style_of
from games.models import Room
from games.rooms import Setup
from games.rooms.choosing.rules_form import option_fields
from games.text import guide
from games.text import options as wording
from games.text.power_cards import power_cards

register = template.Library()
register.filter("rules_title", wording.title)
register.filter("match_length", wording.length)
register.filter(wording.differences)
register.filter("aim", guide.the_aim)


@register.simple_tag
def short_aim(rules: Rules = DURBAN) -> str:
    return guide.short_aim(rules)


@register.filter
def rests_on(point: guide.Point, options: Collection[str]) -> bool:
    return any(option in options for option in point.options)


@register.filter
def any_rests_on(points: Iterable[guide.Point], options: Collection[str]) -> bool:
    return any(rests_on(point, options) for point in points)


@register.filter
def rules_query(rules: Rules) -> str:
    """The query string with which /rules/ shows exactly these rules."""
    style = style_of(rules)
    usual = option_fields(STYLES[style])
    own = {name: text for name, text in option_fields(rules).items() if text != usual[name]}
    return urlencode({"preset": style, **own, **({"partners": "true"} if rules.partners else {})})


@register.inclusion_tag("rooms/rules/summary.html")
def rules_summary(rules: Rules, players: int, seats: int = 0, folded: bool = False) -> dict[str, Any]:
    """The rules in brief, with what differs from the named game marked. It shows no cards, only ranks."""
    deal = guide.the_deal(rules, max(players, PLAYERS[0]), seats)
    points = chain(guide.penalties(rules), guide.calls(rules), guide.winning(rules), deal)
    style = style_of(rules)
    return {
        "rules": rules,
        "folded": folded,
        "style_name": wording.STYLE_NAMES[style],
        "marked": house_rules(rules),
        "differences": wording.differences(rules),
        "turn": guide.basics(rules),
        "power_cards": power_cards(rules),
        "points": [point for point in points if not point.ours],
    }


@register.filter
def fingerprint(room: Room) -> str:
    return Setup.of(room).fingerprint


@register.filter
def invitation(room: Room) -> str:
    host = f"{room.owner.name}’s" if room.match_id is None and room.owner else "a"
    return f"Join {host} Crazy 8 table" + (" for partners" if room.rules.partners else "")


@register.filter
def at_a_glance(room: Room) -> str:
    name, length = wording.title(replace(room.rules, partners=False)), wording.length(room.rules).lower()
    table = f"{name} rules, {room.size} seats, {length}, {room.time_control}"
    return f"{guide.short_aim(room.rules)} {table}. Play in your browser: no app, no sign-up."
