"""The small parts that every page draws the same way: cards, suits, icons and people."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Protocol

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.engine import Rules
from games.engine.cards import Card, Suit
from games.live.screens.fragments import power_marks
from games.text import cards, prompts
from games.text.cards import SUIT_NAMES, card_name
from games.text.words import all_of

register = template.Library()
register.filter(card_name)
register.filter(prompts.instruction)
register.filter(prompts.call_reminder)
register.filter(prompts.call_first)
register.filter(prompts.call_missed)
register.filter("call_counts", prompts.called_hands)


class Named(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def avatar(self) -> str: ...


@register.filter
def badge(card: Card, rules: Rules | None) -> str:
    """The word for the card's power at a table with these rules; empty for an ordinary card."""
    return cards.badge(card, rules) if rules else ""


@register.filter
def suit_name(suit: Suit) -> str:
    return SUIT_NAMES[suit]


@register.simple_tag
@lru_cache(4096)
def card(card: Card, rules: Rules | None = None) -> SafeString:
    """A face-up card, with its power's badge if the rules are given. CSS sets its width with --card."""
    power = power_marks(card, rules)
    return format_html(
        '<span data-card="{}"{} role="img" aria-label="{}"></span>', card, power, card_name(card)
    )


@register.simple_tag
@cache
def suit(suit: Suit) -> SafeString:
    return format_html('<span class="suit suit-{}">{}</span>', suit, icon(f"suit-{suit}"))


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return _symbol("icon", "img/icons.svg", name)


@register.simple_tag
@cache
def avatar(name: str) -> SafeString:
    """A person's chosen picture, or for "bot-NAME" that bot's face."""
    sheet = "img/bots.svg" if name.startswith("bot-") else "img/avatars.svg"
    return _symbol("avatar", sheet, name.removeprefix("bot-"))


@register.simple_tag
def who(someone: Named) -> SafeString:
    """A player, seat or participant: avatar, name, and a mark if it is a bot or a guest."""
    guest = getattr(someone, "is_guest", False) and not getattr(someone, "is_listed", False)
    tag = getattr(someone, "tag", "guest" if guest else "")
    mark = format_html('<span class="chip">{}</span>', tag) if tag else ""
    return format_html(
        '<span class="who">{}<bdi>{}</bdi> {}</span>', avatar(someone.avatar), someone.name, mark
    )


@register.filter
def names(people: Iterable[object]) -> SafeString:
    """A list of names. Any that may run right to left is kept apart, or it would reorder its neighbours."""
    marked = [format_html("{}" if str(person).isascii() else "<bdi>{}</bdi>", person) for person in people]
    return SafeString(all_of(marked))


def _symbol(css_class: str, sheet: str, name: str) -> SafeString:
    return format_html(
        '<svg class="{}" aria-hidden="true"><use href="{}#{}"/></svg>', css_class, static(sheet), name
    )
