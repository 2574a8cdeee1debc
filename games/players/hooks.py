"""Each feature registers what happens to its rows when something happens to a player."""

from collections.abc import Iterable
from typing import Any, ClassVar

from django.db.models import Model, Q

from accounts.models import Player


class PlayerHooks:
    """Override what applies. All but `export` run inside the transaction that changes the player."""

    # The models that point at a player and that these hooks look after. A test fails if one is left out.
    models: ClassVar[tuple[type[Model], ...]] = ()

    def merge(self, guest: Player, player: Player) -> None:
        """A guest has logged in to an account. Their seats and matches move after this."""

    def matches_kept_apart(self, guest: Player, player: Player) -> Iterable[int]:
        """The ids of the guest's matches that must not become the account's. Asked before `merge`."""
        return ()

    def export(self, player: Player) -> dict[str, Any]:
        """Sections for the player's download."""
        return {}

    def ban(self, player: Player) -> None:
        """Also called for a deletion, before `delete`."""

    def delete(self, player: Player) -> None:
        """The player's own row stays, nameless, so nothing cascades."""

    def hiding_presence(self) -> Q:
        """A condition on players: those who asked not to be shown as online."""
        return Q(pk__in=[])

    def companions(self, player: Player) -> Q:
        """A condition on players: this one's friends or club-mates. Blocks and bans are for the caller."""
        return Q(pk__in=[])

    def guests_to_keep(self) -> Q:
        """A condition on players: those guests are never cleared."""
        return Q(pk__in=[])


HOOKS: list[PlayerHooks] = []


def register(hooks: type[PlayerHooks]) -> type[PlayerHooks]:
    """A class decorator. The module must be imported as its app loads."""
    HOOKS.append(hooks())
    return hooks
