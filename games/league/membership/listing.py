"""Members who are known by name alone. Each is a guest that no browser is logged in as."""

from collections.abc import Iterable

from accounts.guests import new_guest
from accounts.models import Player
from accounts.spelling import name_key
from games.league.membership import members
from games.league.models import Club, Member
from games.refusals import Refused


def members_by_name(club: Club) -> dict[str, Member]:
    """By `name_key`. Where a name is shared, a present member comes before one who has gone."""
    known = club.members.filter(player__deleted_at=None).select_related("player")
    in_order = sorted(known, key=lambda member: (member.left_at is None, member.pk))
    return {name_key(member.player.name): member for member in in_order}


def add_listed(club: Club, names: Iterable[str]) -> list[Player]:
    """The names have been through `clean_full_name`, and are new to the club. Lock the club first."""
    guests = [new_guest(name) for name in names]
    if club.of_the_site:
        raise Refused("The site’s own club has no listed members.")
    if club.member_count + len(guests) > members.MOST_MEMBERS:
        raise Refused(f"A club has at most {members.MOST_MEMBERS:,} members, and these would be too many.")
    Player.objects.bulk_create(guests, 500)
    Member.objects.bulk_create((Member(club=club, player=guest, listed=True) for guest in guests), 500)
    members.recount(club)
    return guests
