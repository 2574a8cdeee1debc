"""Joining and leaving a club, and who organises it."""

from contextlib import AbstractContextManager

from django.db import transaction
from django.db.models import Model, QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.names import tell_apart
from games.league.events import schedule, updates
from games.league.events.dealing import leave_tables
from games.league.locking import changing, organising
from games.league.membership import names
from games.league.models import Club, Entrant, Event, Member, PersonalLink, Season
from games.league.models.club import runs_clubs
from games.league.points import tally
from games.league.signals import contenders_changed
from games.live.messaging import notes
from games.refusals import NotAllowed, Refused

MOST_MEMBERS = 2000


def why_not_join(club: Club, player: Player | None) -> str:
    """What keeps out someone who is not a member, other than their name, or "" if nothing does."""
    if club.archived_at:
        return "This club is archived, and takes no new members."
    if player and club.members.filter(player=player, removed=True).exists():
        return "An organiser removed you from this club, so you can’t rejoin until one allows it."
    if club.member_count >= MOST_MEMBERS and not club.of_the_site:
        return f"This club is full: it has {MOST_MEMBERS:,} members."
    return ""


def join(club: Club, player: Player, invitation: str = "") -> Member:
    """Become a member, or stay one."""
    with changing(club):
        if member := club.member(player):
            return member
        if not (club.open or invitation == club.invitation):
            raise NotAllowed("This club is private. Ask a member for its invitation link.")
        if reason := why_not_join(club, player):
            raise Refused(reason)
        if player.is_guest and (reason := names.why_not_named(player.name, player, club)):
            raise Refused(reason)
        return admit(club, player)


def admit(club: Club, player: Player, *, organiser: bool = False) -> Member:
    """Make a member. Someone who comes back keeps no role or seniority. Lock the club first."""
    afresh = {"organiser": organiser, "joined_at": timezone.now(), "left_at": None, "removed": False}
    member, new = club.members.update_or_create(player=player, defaults=afresh)
    tell_apart(player)
    recount(club)
    if not new:
        tally.came_back(club, player)
    return member


def leave(club: Club, player: Player) -> None:
    with changing(club):
        if member := club.member(player):
            end_membership(member)
            contenders_changed.send(Season, seasons=club.seasons.all())


def after_leaving(member: Member) -> str:
    """What the member is told before they leave."""
    club, others = member.club, member.club.members.exclude(pk=member.pk)
    if club.archived_at:
        return "Your results stay."
    if not member.organiser or others.filter(left_at=None, organiser=True).exists():
        return "Your results stay. You will be withdrawn from its events."
    if successor := _successors(club).exclude(pk=member.pk).first():
        return f"Your results stay. You are its only organiser, so {successor.player.name} takes over."
    return "No other member has signed up, so the club will be archived for good. Its results stay."


def remove(member: Member, by: Player) -> None:
    club = member.club
    with organising(club, by, member):
        if member.player == by:
            raise Refused("You can’t remove yourself. Leave the club instead.")
        if member.organiser:
            _check_may_unmake(club, by)
        if member.left_at is None:
            end_membership(member, removed=True)
            contenders_changed.send(Season, seasons=club.seasons.all())
            notes.leave([member.player_id], f"An organiser removed you from {club.name}. Your results stay.")
        else:
            member.removed = True
            member.save(update_fields=["removed"])
        PersonalLink.objects.filter(member=member).delete()
    leave_tables(member.player, club.events.filter(state=Event.State.PLAYING))


def allow_back(member: Member, by: Player) -> None:
    with organising(member.club, by, member):
        member.removed = False
        member.save(update_fields=["removed"])
        # Nobody could rejoin for a listed member.
        if member.listed and member.left_at and member.player.is_active:
            if reason := why_not_join(member.club, member.player):
                raise Refused(reason)
            admit(member.club, member.player)


def make_organiser(member: Member, by: Player) -> None:
    with organising(member.club, by, member):
        if member.club.of_the_site:
            raise Refused("Only staff run the site’s club.")
        if member.left_at or not member.player.has_profile:
            raise Refused("Only a member who has signed up can be an organiser.")
        member.organiser = True
        member.save(update_fields=["organiser"])


def unmake_organiser(member: Member, by: Player) -> None:
    club = member.club
    with organising(club, by, member):
        _check_may_unmake(club, by)
        if member.organiser and not club.members.filter(organiser=True).exclude(pk=member.pk).exists():
            raise Refused("A club needs an organiser. Make someone else one first.")
        member.organiser = False
        member.save(update_fields=["organiser"])
        _cancel_links_by(member)


def may_unmake(club: Club, by: Player) -> bool:
    return by.pk == club.founder_id or runs_clubs(by)


def moderating(club: Club, by: Player, *rows: Model) -> AbstractContextManager[None]:
    """As `organising`, but staff may act in an archived club, whose names and words are still on show."""
    return changing(club, *rows) if runs_clubs(by) else organising(club, by, *rows)


@transaction.atomic
def leave_every_club(player: Player) -> None:
    for club in Club.objects.filter(members__player=player, members__left_at=None).order_by("pk"):
        leave(club, player)


def end_membership(member: Member, *, removed: bool = False) -> None:
    """Their results stay. Lock the club first."""
    club = member.club
    member.left_at, member.organiser, member.removed = timezone.now(), False, removed
    member.save()
    _cancel_links_by(member)
    entries = Entrant.objects.filter(player=member.player_id, event__club=club, withdrawn=False)
    for entrant in entries.exclude(event__state__in=Event.OVER).select_related("event"):
        entrant.withdrawn = True
        entrant.save(update_fields=["withdrawn"])
        updates.changed(entrant.event)
    recount(club)
    if not (club.of_the_site or club.archived_at or club.members.filter(organiser=True).exists()):
        _find_successor(club)


def recount(club: Club) -> None:
    club.member_count = club.members.filter(left_at=None).count()
    club.save(update_fields=["member_count"])


def _cancel_links_by(member: Member) -> None:
    PersonalLink.objects.filter(member__club=member.club_id, made_by=member.player_id).delete()


def _successors(club: Club) -> QuerySet[Member]:
    signed_up = club.members.filter(left_at=None, player__is_guest=False, player__is_active=True)
    return signed_up.order_by("joined_at", "pk")


def _find_successor(club: Club) -> None:
    if successor := _successors(club).first():
        successor.organiser = True
        successor.save(update_fields=["organiser"])
        text = f"The last organiser of {club.name} has gone. You have been there longest, so you now run it."
        notes.leave([successor.player_id], text, club.get_absolute_url())
    else:
        archive(club)


def archive(club: Club) -> None:
    """Lock the club first."""
    if not club.archived_at:
        club.archived_at = timezone.now()
        club.save(update_fields=["archived_at"])
        schedule.cancel_everything(club, "The club was archived.")


def _check_may_unmake(club: Club, by: Player) -> None:
    if not may_unmake(club, by):
        raise NotAllowed("Only the club’s founder can unmake or remove an organiser.")
