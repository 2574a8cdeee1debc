"""One person under two names: a guest who logs in or comes back in another browser, or a listed member.

In each event their two lines become one. If both sat in the same game they clash: the new name's line stands,
and the old one is shown unranked. A lost browser is dealt in once more (its owner finished the game before),
so a seat that never made a move is no clash: it is dropped from the event.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import Player
from accounts.names import tell_apart
from games.league.events import updates
from games.league.locking import changing, organising
from games.league.membership import holdings, members
from games.league.models import (
    CarriedPoints,
    Club,
    Entrant,
    Event,
    EventSeat,
    Handover,
    Member,
    PersonalLink,
    Regular,
)
from games.league.points import results, tally, trophies
from games.live.messaging import notes, topics
from games.models import Entry
from games.refusals import Refused


class Overlap(NamedTuple):
    """The games of one event in which both names had a seat. Void ones too, as a void can be undone."""

    clashes: list[int]  # the games in which both sat
    empty_seats: list[int]  # in the other games, the id of the seat that nobody sat in


class Move(NamedTuple):
    """One of the old name's lines, and the new name's in the same event."""

    old: Entrant
    new: Entrant | None
    overlap: Overlap


def moves(club: Club, old: Player, new: Player) -> list[Move]:
    """What would happen in each event that the old name entered, the latest first."""
    lines = (
        Entrant.objects.filter(event__club=club).select_related("event").order_by("-event__starts_at", "pk")
    )
    own, shared = {line.event_id: line for line in lines.filter(player=new)}, overlaps(old, new)
    return [Move(line, own.get(line.event_id), shared[line.event_id]) for line in lines.filter(player=old)]


def shown_moves(club: Club, old: Player, new: Player) -> list[Move]:
    """Those that a page tells of. A hidden event holds results that an import replaced."""
    return [move for move in moves(club, old, new) if move.old.played and not move.old.event.hidden]


def overlaps(old: Player, new: Player) -> defaultdict[int, Overlap]:
    """By the id of the event."""
    of_old, of_new = _seats(old), _seats(new)
    found = defaultdict[int, Overlap](lambda: Overlap([], []))
    for event_id, game in sorted(of_old.keys() & of_new.keys()):
        empty = [pk for pk, is_empty in (of_old[event_id, game], of_new[event_id, game]) if is_empty]
        if len(empty) == 1:
            found[event_id].empty_seats.extend(empty)
        else:
            found[event_id].clashes.append(game)
    return found


def _seats(player: Player) -> dict[tuple[int, int], tuple[int, bool]]:
    """By event and game: the seat's id, and whether it earned nothing because its person never moved."""
    moved = Entry.objects.filter(
        match=OuterRef("table__match"),
        seat=OuterRef("participant__seat"),
        kind=Entry.Kind.MOVE,
        actor=Entry.Actor.PLAYER,
    )
    empty = (Q(participant__absent=True) | Q(participant__left=True)) & ~Q(Exists(moved))
    seats = EventSeat.objects.filter(entrant__player=player)
    empty_ids = set(seats.filter(empty, table__counted=True).values_list("pk", flat=True))
    rows = seats.values_list("pk", "table__event", "table__game")
    return {(event_id, game): (pk, pk in empty_ids) for pk, event_id, game in rows}


def merge(guest: Player, player: Player) -> None:
    """The account takes over each of the guest's memberships, with its results."""
    for club in Club.objects.filter(members__player=guest).order_by("pk"):
        with changing(club):
            merge_in(club, guest, player)
    tell_apart(player)


def merge_in(club: Club, guest: Player, player: Player) -> None:
    """As `merge`, in one club. Lock it first."""
    for record in club.handovers.filter(new=guest):
        record.new = player
        record.before["new"] = holdings.together(record.before["new"], holdings.of(club, player))
        record.save()
    Regular.objects.hand_over(club, guest, player)
    _merge_membership(club.members.get(player=guest), player)
    _move_results(club, guest, player)


def why_seated(member: Member) -> str:
    """Why their results can't move yet, or "". A night that ends stops waiting for its hall tables."""
    seats = EventSeat.objects.filter(entrant__player=member.player_id, table__event__club=member.club_id)
    seat = seats.filter(table__counted=False).select_related("table").first()
    if seat is None:
        return ""
    if seat.table.real_cards:
        return f"{member.player.name} is at table {seat.table.number}. Try again when its result is in."
    return f"{member.player.name} has a seat in a match. Try again when it is over."


def check(old: Member, new: Member) -> None:
    if not old.player.is_guest:
        raise Refused("Only a guest’s results can be handed over. Someone with an account can log in.")
    if new.club_id != old.club_id or new == old or new.left_at:
        raise Refused("Choose another member of this club.")
    if reason := why_seated(old):
        raise Refused(reason)


def hand_over(old: Member, new: Member, by: Player) -> None:
    """An organiser gives a guest's results in this club to another member. The old membership ends."""
    club = old.club
    with organising(club, by, old, new):
        check(old, new)
        transfer(old, new.player)
        gone = f"An organiser of {club.name} ended your membership, and handed its results to another member."
        given = f"An organiser of {club.name} handed you the results of your earlier membership."
        for member, text, path in ((old, gone, ""), (new, given, club.get_absolute_url())):
            if not member.listed:
                notes.leave([member.player_id], text, path)


def transfer(old: Member, taker: Player, link_digest: str = "") -> None:
    """Give a membership and its results to the taker, in a way that can be undone. Lock the club first."""
    club, giver = old.club, old.player
    before = {
        "old": holdings.of(club, giver),
        "new": holdings.of(club, taker),
        "dropped": [
            pk
            for move in moves(club, giver, taker)
            if not move.overlap.clashes
            for pk in move.overlap.empty_seats
        ],
    }
    Handover.objects.create(club=club, old=giver, new=taker, link_digest=link_digest, before=before)
    Regular.objects.hand_over(club, giver, taker)
    # The old name must be out of the way first, or a taker who shares it would be renamed.
    club.members.filter(pk=old.pk).update(left_at=timezone.now())
    new = club.member(taker) or members.admit(club, taker)
    new.joined_at = min(new.joined_at, old.joined_at)
    new.save(update_fields=["joined_at"])
    old.sheet_seats.update(member=new)
    old.delete()
    members.recount(club)
    # An organiser who removed the lost browser from a night did not mean to bar its owner.
    Entrant.objects.filter(player=giver, event__club=club).update(removed=False)
    _move_results(club, giver, taker)


def settle(club: Club, player: Player, events: Collection[Event], season_ids: Collection[int]) -> None:
    """After results have come to this player: bring entries, seasons, trophies and pages into line."""
    gone = club.member(player) is None
    for event in events:
        if not event.over:
            if gone:
                event.entrants.filter(player=player).update(withdrawn=True)
            updates.changed(event)
    tally.events(events)
    for season in club.seasons.filter(pk__in=season_ids):
        tally.season(season)
    if not gone:
        tally.came_back(club, player)
    topics.publish(club.names_topic)


def _merge_membership(old: Member, player: Player) -> None:
    club = old.club
    own = club.members.filter(player=player).first()
    PersonalLink.objects.filter(member=old).delete()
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
    old.sheet_seats.update(member=own)
    old.delete()
    members.recount(club)


def _move_results(club: Club, old: Player, new: Player) -> None:
    """Call it once the memberships have been settled."""
    moving = moves(club, old, new)
    # An adjustment stays with a line that is left behind, unranked.
    left_behind = [move.old.event_id for move in moving if move.overlap.clashes]
    adjustments = holdings.adjustments(club, old).exclude(event__in=left_behind)
    carried = CarriedPoints.objects.filter(season__club=club, player=old)
    seasons = {pk for rows in (adjustments, carried) for pk in rows.values_list("season", flat=True) if pk}
    adjustments.update(player=new)
    carried.update(player=new)
    holdings.entered(club, old).update(entered_by=new)
    for move in moving:
        _move_line(move, new)
    trophies.move(club, old, new)
    settle(club, new, [move.old.event for move in moving], seasons)


def _move_line(move: Move, player: Player) -> None:
    old, new, (clashes, empty_seats) = move
    if new is None:
        old.player = player
        old.save(update_fields=["player"])
        return
    entered = [line for line in (old, new) if not line.withdrawn]
    new.removed |= old.removed
    new.withdrawn = new.removed or not entered
    new.sitting_out = all(line.sitting_out for line in entered or [new])
    new.in_the_hall = any(line.in_the_hall for line in entered)
    new.ready_for, new.unranked = max(old.ready_for, new.ready_for), new.unranked and old.unranked
    if not clashes:
        new.take_progress(old)
    new.save()
    if clashes:
        old.unranked, old.withdrawn, old.in_the_hall = True, True, False
        old.save(update_fields=["unranked", "withdrawn", "in_the_hall"])
    else:
        EventSeat.objects.filter(pk__in=empty_seats).delete()
        old.seats.update(entrant=new)
        old.byes.update(entrant=new)
        old.delete()
        results.add_up([new.pk])
