"""Whom the typed names mean. Lock the club first."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches

from django.core.exceptions import ValidationError

from accounts.models import Player
from accounts.names import clean_full_name
from accounts.spelling import name_key
from games.league.membership.listing import add_listed, members_by_name
from games.league.models import Event
from games.league.paper.reading import Fault, TypedTable
from games.refusals import Refused

# Comparing names is slow, and a night with more new ones than this is no matter of typing slips.
MOST_SUGGESTIONS = 20


class Unconfirmed(Refused):
    """Some names are new to the club. The organiser is asked first, so that a typo lists nobody."""

    def __init__(self, likely: dict[str, str]) -> None:
        super().__init__("These names are new to the club.")
        self.likely = likely  # for each, the member who may be meant, or ""


def typed_name(player: Player) -> str:
    """Deleted players all have one name, so a number tells them apart."""
    return f"{player.name} {player.pk}" if player.deleted_at else player.name


class Names:
    def __init__(self, event: Event, by: Player) -> None:
        self._club, self._by = event.club, by
        entrants = event.entrants.select_related("player")
        entered = {name_key(typed_name(one.player)): one.player for one in entrants}
        self._known = entered | {key: member.player for key, member in members_by_name(event.club).items()}
        self._new: dict[str, str] = {}

    def player_id(self, name: str) -> int | None:
        player = self._known.get(name_key(name))
        return player.pk if player else None

    def check(self, tables: Sequence[TypedTable]) -> list[Fault]:
        """Note the names that are new, as they are first spelt."""
        faults = []
        for table in tables:
            for row in table.rows:
                key = name_key(row.name)
                if row.name and key not in self._known and key not in self._new:
                    try:
                        self._new[key] = clean_full_name(row.name, self._by)
                    except ValidationError as error:
                        faults.append(table.fault(f"“{row.name}” can’t be listed. {error.messages[0]}", row))
        return faults

    def list_new(self, confirmed: Collection[str]) -> None:
        if not set(self._new.values()) <= set(confirmed):
            raise Unconfirmed({name: self._likely(key) for key, name in self._new.items()})
        if self._new:
            self._known.update(zip(self._new, add_listed(self._club, self._new.values()), strict=True))

    def _likely(self, key: str) -> str:
        close = get_close_matches(key, self._known, 1, 0.8) if len(self._new) <= MOST_SUGGESTIONS else []
        return typed_name(self._known[close[0]]) if close else ""
