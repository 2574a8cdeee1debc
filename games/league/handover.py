"""One person under two names: a guest who logs in, or who comes back in another browser."""

from django.db.models import Q

from accounts.models import Player
from accounts.names import tell_apart
from games.league import members, trophies, updates
from games.league.locking import changing, organising
from games.league.models import Club, Entrant, Event, Member, Trophy
from games.refusals import Refused


def merge(guest: Player, player: Player) -> None:
    """The account takes over each of the guest's memberships, with its results."""
    for club in Club.objects.filter(members__player=guest).order_by("pk"):
        with changing(club):
            _merge_membership(club.members.get(player=guest), player)
            _move_results(club, guest, player)
    tell_apart(player)


def hand_over(old: Member, new: Member, by: Player) -> None:
    """An organiser gives a guest's results in this club to another member. The old membership ends."""
    club = old.club
    with organising(club, by, old, new):
        if not old.player.is_guest:
            raise Refused("Only a guest’s results can be handed over. Someone with an account can log in.")
        if new.club != club or new == old or new.left_at:
            raise Refused("Choose another member of this club.")
        if Entrant.objects.filter(player=old.player, event__club=club, seats__table__counted=False).exists():
            raise Refused(f"{old.player.name} has a seat in a match. Try again when it is over.")
        new.joined_at = min(new.joined_at, old.joined_at)
        new.save(update_fields=["joined_at"])
        old.delete()
        members.recount(club)
        _move_results(club, old.player, new.player)


def _merge_membership(old: Member, player: Player) -> None:
    club = old.club
    own = club.members.filter(player=player).first()
    if own is None:
        old.player = player
        old.save(update_fields=["player"])
        return
    # A removal under either name holds, unless the account is a member in its own right.
    if own.left_at is None:
        own.joined_at = own.joined_at if old.left_at else min(own.joined_at, old.joined_at)
    elif own.removed or old.removed:
        own.removed = True
    elif old.left_at is None:
        own.joined_at, own.left_at = old.joined_at, None
    own.save()
    old.delete()
    members.recount(club)


def _move_results(club: Club, old: Player, new: Player) -> None:
    """Call it once the memberships have been settled."""
    gone = club.member(new) is None
    for entrant in Entrant.objects.filter(player=old, event__club=club).select_related("event"):
        event = entrant.event
        _move_entry(entrant, new)
        if gone and not event.over:
            event.entrants.filter(player=new).update(withdrawn=True)
        if event.state != Event.State.CANCELLED:
            updates.changed(event)
    held = Trophy.objects.filter(club=club, player=new)
    twice = Q(event__in=held.exclude(event=None).values("event")) | Q(
        season__in=held.exclude(season=None).values("season")
    )
    unranked = Entrant.objects.filter(player=old, event__club=club).values("event")
    club.trophies.filter(player=old).exclude(twice).exclude(event__in=unranked).update(player=new)
    for event in club.events.filter(pk__in=unranked):
        trophies.award_event(event)
    for season in club.seasons.filter(due_at=None):
        if season.events.filter(entrants__player=new).exists():
            trophies.award_season(season)


def _move_entry(entrant: Entrant, new: Player) -> None:
    own = entrant.event.entrants.filter(player=new).first()
    if own is None:
        entrant.player = new
        entrant.save(update_fields=["player"])
        return
    removed = own.removed or entrant.removed
    withdrawn = removed or (own.withdrawn and entrant.withdrawn)
    if not entrant.seats.exists():
        entrant.delete()
    elif not own.seats.exists():
        own.delete()
        own = entrant
    else:
        entrant.unranked = entrant.withdrawn = True
        entrant.save(update_fields=["unranked", "withdrawn"])
    own.player, own.removed, own.withdrawn = new, removed, withdrawn
    own.save(update_fields=["player", "removed", "withdrawn"])
