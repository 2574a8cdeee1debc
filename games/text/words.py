"""Counts and lists as they stand in a sentence."""

from collections.abc import Iterable

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def number_word(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def counted(count: int, noun: str) -> str:
    """Such as "1 point" and "1,000 moves"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def some_cards(count: int) -> str:
    return "a card" if count == 1 else counted(count, "card")


def all_of(items: Iterable[str]) -> str:
    return _listed(items, "and")


def one_of(items: Iterable[str]) -> str:
    return _listed(items, "or")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _listed(items: Iterable[str], word: str) -> str:
    # Django's get_text_list needs settings, and the coach and the tools run without them.
    *others, last = items
    return f"{', '.join(others)} {word} {last}" if others else last
