"""What the league listens to."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import SHOWN_TO_OTHERS, Player
from accounts.names import must_differ
from accounts.signals import guest_renamed
from games.league import at_table
from games.league.corrections import effects
from games.league.events.dealing import EVENT
from games.league.formats.knockout import finals
from games.league.membership import handover, listing, members, names
from games.league.models import (
    Adjustment,
    Bye,
    CarriedPoints,
    Club,
    ClubTable,
    Entrant,
    EventSeat,
    EventTable,
    FormerTrophy,
    Handover,
    Member,
    PersonalLink,
    Season,
    SeasonLine,
    Trophy,
)
from games.league.points import results
from games.league.signals import contenders_changed
from games.live.messaging import alerts, topics
from games.models import Match
from games.players import hooks
from games.signals import match_counted, match_to_void, match_voided

GAME = ("table__game", "table__number", "table__real_cards", "side", "place", "score", "points")

must_differ("in one of your clubs", names.clubmates)
alerts.register(at_table.seated)
alerts.register(at_table.starting)


@receiver([match_counted, match_voided])
def match_changed(match: Match, **_: object) -> None:
    if match.policy is EVENT:
        results.record(match)


@receiver(match_voided)
def staff_voided(match: Match, **_: object) -> None:
    if match.policy is EVENT:
        results.note_staff_void(match)


@receiver(match_to_void)
def warn_staff(match: Match, **_: object) -> str:
    table = EventTable.objects.filter(match=match).select_related("event").first()
    return f"{table} of {table.event}. {effect}" if table and (effect := effects.of_void(table)) else ""


@receiver(contenders_changed)
def season_changed(seasons: Iterable[Season], **_: object) -> None:
    finals.follow_tables(seasons)


@receiver(post_save, sender=Club)
def club_saved(instance: Club, raw: bool, update_fields: frozenset[str] | None, **_: object) -> None:
    if not raw:
        # A new member must not refresh the events' pages, which get entries in throttled batches.
        topics.publish(
            instance.topic if update_fields == frozenset(["member_count"]) else instance.names_topic
        )


@receiver(post_save, sender=Member)
@receiver(post_save, sender=Season)
@receiver(post_save, sender=ClubTable)
def part_of_a_club_saved(instance: Member | Season | ClubTable, raw: bool, **_: object) -> None:
    if not raw:
        topics.publish(instance.club.topic)


@receiver(post_save, sender=Player)
def player_saved(
    instance: Player, created: bool, raw: bool, update_fields: frozenset[str] | None, **_: object
) -> None:
    if not (created or raw) and (update_fields is None or update_fields & SHOWN_TO_OTHERS):
        joined = Member.objects.filter(player=instance).values("club")
        played_in = Entrant.objects.filter(player=instance).values("event__club")
        for club in Club.objects.filter(pk__in=joined.union(played_in)):
            topics.publish(club.names_topic)


@receiver(guest_renamed)
def guest_gave_way(guest: Player, **_: object) -> None:
    if guest.is_listed:
        listing.tell_of_namesake(guest)


@hooks.register
class LeagueHooks(hooks.PlayerHooks):
    models = (
        Adjustment,
        CarriedPoints,
        Club,
        Member,
        Entrant,
        EventTable,
        SeasonLine,
        Trophy,
        FormerTrophy,
        Handover,
        PersonalLink,
    )

    def merge(self, guest: Player, player: Player) -> None:
        handover.merge(guest, player)

    def matches_kept_apart(self, guest: Player, player: Player) -> list[int]:
        """Those of an event in which the two clash, where the guest's line stays under the guest's name."""
        both = [pk for pk, overlap in handover.overlaps(guest, player).items() if overlap.clashes]
        tables = EventTable.objects.filter(event__in=both, seats__entrant__player=guest).exclude(match=None)
        return list(tables.values_list("match", flat=True))

    def export(self, player: Player) -> dict[str, Any]:
        memberships = Member.objects.filter(player=player).select_related("club")
        entries = Entrant.objects.filter(player=player, event__hidden=False).select_related("event__club")
        won = Trophy.objects.filter(player=player).select_related("club", "event", "season")
        return {
            "clubs": [
                {"club": member.club.name, "founder": member.club.founder_id == player.pk}
                | {
                    field: getattr(member, field)
                    for field in ("organiser", "listed", "joined_at", "left_at", "removed")
                }
                | {"printed_sheets": list(member.sheet_seats.values("event__name", "game", "table"))}
                | ({"about": member.club.about} if member.organiser or member.club.founder == player else {})
                for member in memberships
            ],
            "events": [
                {"club": entry.event.club.name, "event": entry.event.name, "starts_at": entry.event.starts_at}
                | entry.totals._asdict()
                | {
                    "in_the_hall": entry.in_the_hall,
                    "seed": entry.seed,
                    "games": list(entry.seats.values(*GAME).order_by("table__game")),
                    "sat_out": sorted(entry.byes.values_list("game", flat=True)),
                }
                for entry in entries
            ],
            "tables_voided": list(
                EventTable.objects.filter(voided_by=player).values("event__name", "game", "void_reason")
            ),
            "carried_points": list(
                CarriedPoints.objects.filter(player=player, replaced_by=None).values(
                    "season__club__name", "season__name", "points"
                )
            ),
            "personal_links": [
                {
                    "club": link.member.club.name,
                    "made_at": link.made_at,
                    "made_by_you": link.made_by == player,
                }
                for link in _links(player)
            ],
            "hand_overs": [
                {"club": record.club.name, "at": record.at, "to_you": record.new_id == player.pk}
                for record in Handover.objects.filter(Q(old=player) | Q(new=player))
            ],
            "trophies": [
                {"club": trophy.club.name, "won_in": str(trophy), "day": trophy.day} for trophy in won
            ],
        }

    def ban(self, player: Player) -> None:
        members.leave_every_club(player)
        _links(player).delete()

    def delete(self, player: Player) -> None:
        Member.objects.filter(player=player).delete()
        Entrant.objects.filter(player=player, seats=None, byes=None, reached=0).delete()

    def companions(self, player: Player) -> Q:
        """The site's own club is for everyone, so its members are strangers to each other."""
        members = Member.objects.filter(left_at=None)
        clubs = members.filter(player=player, club__of_the_site=False, club__archived_at=None)
        return Q(pk__in=members.filter(club__in=clubs.values("club")).values("player"))

    def guests_to_keep(self) -> Q:
        member = Member.objects.filter(Q(left_at=None) | Q(removed=True), player=OuterRef("pk"))
        guest = OuterRef("pk")
        return (
            Q(Exists(member))
            | Q(Exists(EventSeat.objects.filter(entrant__player=guest)))
            | Q(Exists(Bye.objects.filter(entrant__player=guest)))
            | Q(Exists(CarriedPoints.objects.filter(player=guest)))
            | Q(Exists(Adjustment.objects.filter(player=guest)))
            | Q(Exists(Handover.objects.filter(old=guest)))
            | Q(Exists(Handover.objects.filter(new=guest)))
        )


def _links(player: Player) -> QuerySet[PersonalLink]:
    return PersonalLink.objects.filter(Q(member__player=player) | Q(made_by=player))
