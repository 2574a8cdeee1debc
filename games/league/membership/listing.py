"""Members who are known by name alone. Each is a guest that no browser is logged in as."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from accounts.guests import new_listed
from accounts.models import Player
from accounts.names import check_free, clean_full_name
from accounts.spelling import name_key
from games.league.locking import organising
from games.league.membership import handover, members, pasting
from games.league.models import Club, Entrant, Member, SeasonLine
from games.live.messaging import notes
from games.players.deletion import delete_account
from games.refusals import Refused
from games.rooms.occupants import lock_rooms_and_ledger

MOST_PASTED = 20_000  # characters


class Outcome(NamedTuple):
    added: list[str]
    skipped: list[tuple[str, str]]  # each name, and why
    faults: list[tuple[str, str]]  # each piece that is no name, and what is wrong with it


def members_by_name(club: Club) -> dict[str, Member]:
    """By `name_key`. Where a name is shared, a present member comes before one who has gone."""
    known = club.members.filter(player__deleted_at=None).select_related("player")
    in_order = sorted(known, key=lambda member: (member.left_at is None, member.pk))
    return {name_key(member.player.name): member for member in in_order}


def in_name_order(among: QuerySet[Member]) -> list[Member]:
    """Those of them who have not left, for a list to tick."""
    present = among.filter(left_at=None).select_related("player")
    return sorted(present, key=lambda member: (member.player.name.casefold(), member.player_id))


def add_listed(club: Club, names: Iterable[str]) -> list[Player]:
    """The names have been through `clean_full_name`, and are new to the club. Lock the club first."""
    guests = Player.objects.bulk_create([new_listed(name) for name in names], 500)
    admit_listed(club, [guest.pk for guest in guests])
    return guests


def admit_listed(club: Club, player_ids: Collection[int]) -> None:
    """The players were made by `new_listed`. Lock the club first."""
    check_room(club, len(player_ids))
    Member.objects.bulk_create((Member(club=club, player_id=pk, listed=True) for pk in player_ids), 500)
    members.recount(club)


def check_room(club: Club, count: int) -> None:
    if club.of_the_site:
        raise Refused("The site’s own club has no listed members.")
    if club.member_count + count > members.MOST_MEMBERS:
        raise Refused(f"A club has at most {members.MOST_MEMBERS:,} members, and these would be too many.")


def add_pasted(club: Club, by: Player, pasted: str) -> Outcome:
    """List every name that can be read. A listed member who was removed comes back, with their results."""
    if len(pasted) > MOST_PASTED:
        raise Refused(f"Paste at most {MOST_PASTED:,} characters at a time. This has {len(pasted):,}.")
    outcome, names = Outcome([], [], []), dict[str, str]()
    for text, fault, heading in pasting.read(pasted):
        if heading:
            outcome.skipped.append((text, "a heading"))
            continue
        try:
            if fault:
                raise ValidationError(fault)
            name = clean_full_name(text, by)
        except ValidationError as error:
            outcome.faults.append((text, error.messages[0]))
            continue
        if name_key(name) in names:
            outcome.skipped.append((name, "in your list twice"))
        names.setdefault(name_key(name), name)
    with organising(club, by):
        known, new = members_by_name(club), []
        for key, name in names.items():
            member = known.get(key)
            if member and not member.left_at:
                outcome.skipped.append((name, "a member already"))
                continue
            if member and member.listed and member.player.is_active:
                members.allow_back(member, by)
            elif member and member.removed:
                outcome.skipped.append((name, "removed from the club"))
                continue
            else:
                new.append(name)
            outcome.added.append(name)
        club.refresh_from_db()
        add_listed(club, new)
    return outcome


def respell(member: Member, by: Player, typed: str) -> None:
    club = member.club
    with members.moderating(club, by, member):
        _check_listed(member)
        others = club.members.filter(left_at=None).exclude(pk=member.pk).values("player")
        try:
            name = clean_full_name(typed, by)
            check_free(name, Player.objects.filter(pk__in=others), "in this club")
        except ValidationError as error:
            raise Refused(error.messages[0]) from error
        member.player.nickname = name
        member.player.save(update_fields=["nickname"])


def has_results(member: Member) -> bool:
    played = Entrant.objects.filter(player=member.player_id).exclude(seats=None, byes=None)
    return played.exists() or SeasonLine.objects.filter(player=member.player_id).exists()


@transaction.atomic
def erase(member: Member, by: Player) -> None:
    """As deleting an account, for someone who has no browser to do it in."""
    # Deleting takes these locks, and they come before a club's.
    lock_rooms_and_ledger(member.player)
    with members.moderating(member.club, by, member):
        _check_listed(member)
        if reason := handover.why_seated(member):
            raise Refused(reason)
        delete_account(member.player)


def tell_of_namesake(guest: Player) -> None:
    """A listed member was renamed to make way for an account. Only an organiser can say if it is theirs."""
    for member in Member.objects.filter(player=guest, listed=True, left_at=None).select_related("club"):
        club = member.club
        text = (
            f"Someone in {club.name} has the same name as a listed member, who is now “{guest.name}”. "
            "If they are one person, hand the results over."
        )
        notes.leave(club.organiser_ids(), text, reverse("member", args=[club.slug, member.pk]), about=guest)


def _check_listed(member: Member) -> None:
    if not member.listed:
        raise Refused(f"{member.player.name} is not a listed member, and looks after their own name.")
