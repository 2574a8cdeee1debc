"""Who is in the hall. Each call states how things are, and never toggles, so that it is idempotent."""

from collections.abc import Collection

from accounts.models import Player
from accounts.spelling import name_key
from games.league.events import entries, updates
from games.league.hall import night
from games.league.locking import changing, organising
from games.league.membership import listing
from games.league.models import Event
from games.refusals import Refused


def arrive(event: Event, player: Player, invitation: str = "") -> None:
    """The player's own "I'm here". It enters them, and joins the club too, for anyone who may."""
    with changing(event.club, event):
        night.check_open(event)
        entries.enter(event, player, invitation)
        _mark(event, [player.pk], here=True)


def leave(event: Event, player: Player) -> None:
    """They keep any seat that they have, and are seated in no later game."""
    with changing(event.club, event):
        night.check_open(event)
        _mark(event, [player.pk], here=False)


def tick(event: Event, by: Player, here: Collection[int] = (), gone: Collection[int] = ()) -> None:
    """An organiser says, by players' ids, who is here and who is not. Any member may be ticked."""
    with organising(event.club, by, event):
        night.check_open(event)
        _mark(event, gone, here=False)
        _mark(event, entries.add_members(event, here), here=True)


def walk_in(event: Event, by: Player, name: str) -> Player:
    """Tick the member of this name, which `clean_full_name` has passed. Someone new is listed first."""
    club = event.club
    with organising(club, by, event):
        member = listing.members_by_name(club).get(name_key(name))
        if member and member.left_at:
            raise Refused(f"{member.player.name} is no longer a member. If this is another, add a surname.")
        player = member.player if member else listing.add_listed(club, [name])[0]
        tick(event, by, [player.pk])
        return player


def _mark(event: Event, player_ids: Collection[int], *, here: bool) -> None:
    if event.entrants.filter(player__in=player_ids).update(in_the_hall=here, sitting_out=False):
        updates.changed(event)
