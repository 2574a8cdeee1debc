"""Founding and editing a club, and its casual tables."""

import secrets
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings as site
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import slugify

from accounts.models import Player
from games import rooms
from games.league.events import schedule
from games.league.locking import changing, check_active, organising
from games.league.membership import members
from games.league.models import Club
from games.league.models.club import new_invitation
from games.league.models.event import SiteZone
from games.league.points import seasons
from games.models import Room
from games.refusals import NotAllowed, Refused

MOST_FOUNDED = 10
TABLES_LISTED = 8


@transaction.atomic
def found(founder: Player, name: str, **settings: Any) -> Club:
    if not founder.has_profile:
        raise NotAllowed("Sign up to found a club.")
    # Without the lock, two requests could race past the limit.
    founder.lock()
    if Club.objects.filter(founder=founder).count() >= MOST_FOUNDED:
        raise Refused(f"You have founded {MOST_FOUNDED} clubs, which is the most that one player can.")
    # The random part keeps a private club's existence from showing in the address of a namesake.
    slug = f"{slugify(name)[:32].strip('-_') or 'club'}-{secrets.token_hex(4)}"
    club = Club.objects.create(slug=slug, name=name, founder=founder, **settings)
    members.admit(club, founder, organiser=True)
    seasons.open_for(club, club.day_of(timezone.now()))
    return club


def edit(club: Club, by: Player, **settings: Any) -> None:
    with members.moderating(club, by):
        if club.of_the_site and (settings.get("time_zone") or not settings.get("open", True)):
            raise Refused("The site’s club is always open, and keeps the site’s time zone.")
        zone = club.zone
        for name, value in settings.items():
            setattr(club, name, value)
        club.save(update_fields=list(settings))
        if club.zone != zone:
            _follow_zone(club, zone)


def follow_site_zone() -> None:
    """When the host changes the site's zone, reschedule every club that has no zone of its own."""
    if SiteZone.objects.filter(name=site.TIME_ZONE).exists():
        return
    with transaction.atomic():
        zone, _ = SiteZone.objects.select_for_update().get_or_create(pk=1, defaults={"name": site.TIME_ZONE})
        if zone.name != site.TIME_ZONE:
            for club in Club.objects.filter(time_zone="").order_by("pk"):
                with changing(club):
                    _follow_zone(club, ZoneInfo(zone.name))
            SiteZone.objects.update(name=site.TIME_ZONE)


def _follow_zone(club: Club, before: ZoneInfo) -> None:
    schedule.follow_zone(club, before)
    seasons.follow_zone(club)


def replace_invitation(club: Club, by: Player) -> None:
    with organising(club, by):
        club.invitation = new_invitation()
        club.save(update_fields=["invitation"])


def open_table(club: Club, player: Player) -> Room:
    """A waiting room on the club's usual settings. Someone who has one waiting already gets that."""
    if not club.member(player):
        raise NotAllowed("Only a member can open a club table.")
    check_active(club)
    if waiting := open_tables(club).filter(creator=player, seats__player=player, match=None).first():
        return waiting
    with transaction.atomic():
        room = rooms.create(player, rooms.Setup(club.rules, timer=club.timer))
        with changing(club):
            club.tables.filter(room__closed_at__isnull=False).delete()
            club.tables.create(room=room)
    return room


def open_tables(club: Club) -> QuerySet[Room]:
    """Its tables that are waiting or in play, the newest first."""
    return Room.objects.filter(
        pk__in=club.tables.values("room"), closed_at=None, match__ended_at=None
    ).order_by("-pk")
