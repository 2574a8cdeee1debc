"""Telling a player something on whichever pages they have open. Call these inside your own transaction."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple, TypeAlias

from games.live.messaging import bulletins


class Alert(NamedTuple):
    """Something that waits for a player: a table, a challenge."""

    # A player who dismisses an alert is not shown that key again in that tab. Nor is it shown on a page
    # that has an element with data-alert="KEY".
    key: str
    # A short <p>, which is all that shows during a match, then links and forms. The page adds CSRF tokens.
    html: str
    # The path of a page that should not show it.
    not_on: str = ""


# Given players' ids, it yields (player id, alert) for each alert that is pending.
Finder: TypeAlias = Callable[[Collection[int]], Iterable[tuple[int, Alert]]]

_finders: list[Finder] = []


def register(finder: Finder) -> Finder:
    """A decorator. The finder is called whenever a page connects, for a batch of players at a time."""
    _finders.append(finder)
    return finder


def pending(player_ids: Collection[int]) -> dict[int, list[Alert]]:
    found: dict[int, list[Alert]] = {player_id: [] for player_id in player_ids}
    for finder in _finders:
        for player_id, alert in finder(player_ids):
            found[player_id].append(alert)
    return found


def changed(player_ids: Collection[int]) -> None:
    """Send these players' pages their alerts afresh."""
    if player_ids:
        bulletins.post(player_ids=player_ids)


def tell(player_ids: Collection[int], html: str, not_on: str = "") -> None:
    """Say something once, to the pages that are open now."""
    bulletins.post(player_ids=player_ids, html=html, not_on=not_on)
