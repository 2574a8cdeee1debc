"""Entering an event, and what an entrant can say: ready, sitting out, withdrawn."""

from collections import defaultdict
from collections.abc import Collection

from accounts.models import Player
from accounts.names import tell_apart
from games.league.events import updates
from games.league.events.dealing import leave_tables
from games.league.locking import changing, organising
from games.league.membership import members, names
from games.league.models import Entrant, Event
from games.live.messaging import alerts, notes, presence
from games.refusals import NotAllowed, Refused

MOST_ENTRANTS = 400


def why_not_enter(event: Event, player: Player | None) -> str:
    """What keeps out someone who is not entered, other than the club or their name, or "" if nothing does."""
    if event.over:
        return "This event is over."
    played_as = event.played_as
    if reason := played_as.why_closed:
        return reason
    if player and event.entrants.filter(player=player, removed=True).exists():
        return "An organiser removed you from this event."
    if (qualified := played_as.qualified()) is not None and not (player and player.pk in qualified):
        return event.who_may_enter
    # Whoever has played keeps their line in the standings, and so their place in the field.
    if event.entrants.exclude(withdrawn=True, played=0).exclude(player=player).count() >= MOST_ENTRANTS:
        return f"This event is full: it has {MOST_ENTRANTS} entrants."
    return ""


def enter(event: Event, player: Player, invitation: str = "") -> Entrant:
    """Enter, or stay entered. It joins the club too, for anyone who may."""
    club = event.club
    with changing(club, event):
        members.join(club, player, invitation)
        if entrant := event.entrants.filter(player=player, withdrawn=False).first():
            return entrant
        if reason := why_not_enter(event, player):
            raise Refused(reason)
        if (
            player.is_guest
            and club.of_the_site
            and (reason := names.why_not_named(player.name, player, club, event))
        ):
            raise Refused(reason)
        afresh = {"withdrawn": False, "sitting_out": False, "in_the_hall": False}
        entrant, _ = event.entrants.update_or_create(player=player, defaults=afresh)
        if club.of_the_site:
            tell_apart(player)
        presence.mark_seen([player.pk])
        updates.changed(event)
        return entrant


def enter_members(event: Event, by: Player, player_ids: Collection[int]) -> None:
    """An organiser enters them. That does not make them present."""
    with organising(event.club, by, event):
        if not event.takes_entries:
            raise Refused(why_not_enter(event, None))
        add_members(event, player_ids)
        updates.changed(event)


def add_members(event: Event, player_ids: Collection[int]) -> set[int]:
    """Enter those who are members, even if they had been removed, and return them. Lock the club first."""
    found = event.club.members.filter(player__in=player_ids, left_at=None).values_list("player", flat=True)
    wanted = set(found)
    entered = set(event.entrants.filter(withdrawn=False).values_list("player", flat=True))
    if (
        qualified := event.played_as.qualified(by_organiser=True)
    ) is not None and wanted - entered - qualified:
        raise Refused(event.played_as.why_closed or event.who_may_enter)
    field = set(event.entrants.exclude(withdrawn=True, played=0).values_list("player", flat=True))
    if wanted - field and len(wanted | field) > MOST_ENTRANTS:
        raise Refused(f"An event has at most {MOST_ENTRANTS} entrants.")
    lines = event.entrants.filter(player__in=wanted)
    lines.filter(withdrawn=True).update(withdrawn=False, removed=False, sitting_out=False, in_the_hall=False)
    new = wanted - set(lines.values_list("player", flat=True))
    Entrant.objects.bulk_create(Entrant(event=event, player_id=pk) for pk in sorted(new))
    return wanted


def withdraw(event: Event, player: Player) -> None:
    """The player is seated in no later game. A match in play goes on."""
    with changing(event.club, event):
        if not event.over and event.entrants.filter(player=player).update(withdrawn=True):
            alerts.changed([player.pk])
            updates.changed(event)


def get_ready(event: Event, player: Player, game: int) -> None:
    """Stop sitting out. `game` is the one that their page showed, so a late tap hurries no later game."""
    _say(event, player, sitting_out=False, ready_for=game)
    presence.mark_seen([player.pk])


def sit_out(event: Event, player: Player) -> None:
    _say(event, player, sitting_out=True, ready_for=0)


def remove(entrant: Entrant, by: Player) -> None:
    """A bot takes any seat that they have, and their results so far stay."""
    _set_removed(entrant, by, removed=True)
    leave_tables(entrant.player, [entrant.event])


def allow_back(entrant: Entrant, by: Player) -> None:
    """They may enter again."""
    _set_removed(entrant, by, removed=False)


def _set_removed(entrant: Entrant, by: Player, *, removed: bool) -> None:
    event = entrant.event
    with organising(event.club, by, event, entrant):
        if event.over:
            raise Refused("This event is over.")
        if removed and not entrant.withdrawn:
            text = f"An organiser removed you from {event.name}."
            notes.leave([entrant.player_id], text, event.club.get_absolute_url())
        entrant.removed, entrant.withdrawn = removed, entrant.withdrawn or removed
        entrant.save(update_fields=["removed", "withdrawn"])
        updates.changed(event)


def _say(event: Event, player: Player, *, sitting_out: bool, ready_for: int) -> None:
    with changing(event.club, event):
        entry = event.entrants.filter(player=player, withdrawn=False)
        if not entry.update(sitting_out=sitting_out, ready_for=ready_for):
            raise NotAllowed("You have not entered this event.")
        if sitting_out:
            entry.update(in_the_hall=False)
        updates.changed(event)


def clashes(event: Event, entrants: Collection[Entrant]) -> dict[int, list[Event]]:
    """By their players' ids: the other events that they are in, which may be on at the same time."""
    if not (entrants and event.games_to_come):
        return {}
    theirs = Entrant.objects.filter(
        player__in=[one.player_id for one in entrants], withdrawn=False, sitting_out=False
    )
    pairs = list(
        theirs.exclude(event=event).exclude(event__state__in=Event.OVER).values_list("player", "event")
    )
    others = Event.objects.in_bulk({pk for _, pk in pairs})
    found = defaultdict(list)
    for player_id, pk in pairs:
        if pk in others and others[pk].overlaps(event):
            found[player_id].append(others[pk])
    return found
