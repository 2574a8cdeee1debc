"""The hooks for what every site has: accounts, rooms, matches and notes. guests.py merges seats."""

from collections import defaultdict
from datetime import UTC, datetime
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from accounts.emails import set_email
from accounts.models import FormerName, Player
from games.models import (
    Entry,
    HouseRules,
    Note,
    Participant,
    Partnership,
    Rating,
    RatingStep,
    Rivalry,
    Room,
    Seat,
    Statistic,
    Ticket,
    WinCount,
)
from games.players.export import export, exported
from games.players.hooks import PlayerHooks, register
from games.rooms.choosing import house_rules
from games.rooms.occupants import leave_everything
from games.standings.history import summaries


@register
class AccountHooks(PlayerHooks):
    models = (Player, FormerName, EmailAddress, LogEntry)

    def export(self, player: Player) -> dict[str, Any]:
        return {
            "account": exported(Player.objects.filter(pk=player.pk))[0],
            "former_names": list(player.former_names.values_list("name", flat=True)),
            "as_a_guest": [export(guest) for guest in player.merged_guests.all()],
            "staff_actions": [
                {"at": entry.action_time, "what": entry.get_change_message()} for entry in _log_about(player)
            ],
        }

    def delete(self, player: Player) -> None:
        set_email(player, "")
        player.groups.clear()
        player.user_permissions.clear()
        player.former_names.all().delete()
        _log_about(player).update(object_repr=player.name, change_message="")

    def guests_to_keep(self) -> Q:
        """The links that a merged guest gave out lead to whoever they became."""
        return Q(merged_into__isnull=False) | Q(Exists(Player.objects.filter(merged_into=OuterRef("pk"))))


def _log_about(player: Player) -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(Player), object_id=player.pk
    )


@register
class RoomHooks(PlayerHooks):
    models = (Room, Seat, Ticket)

    def export(self, player: Player) -> dict[str, Any]:
        seated = set(Seat.objects.filter(player=player).values_list("room", flat=True))
        played = Participant.objects.filter(player=player).order_by().values("match__room")
        opened = Room.objects.filter(Q(creator=player) | Q(pk__in=seated)).values("pk")
        columns = ("code", "public", "size", "timer", "options", "created_at", "closed_at")
        rooms = (
            Room.objects.filter(pk__in=opened.union(played)).order_by("-pk").values("pk", "creator", *columns)
        )
        return {
            "rooms": [
                {name: room[name] for name in columns}
                | {"opened_by_you": room["creator"] == player.pk, "seated": room["pk"] in seated}
                for room in rooms
            ],
            "quick_match": Ticket.objects.filter(player=player)
            .values("preset", "size", "created_at")
            .first(),
        }

    def ban(self, player: Player) -> None:
        leave_everything(player)

    def guests_to_keep(self) -> Q:
        guest = OuterRef("pk")
        return Q(Exists(Seat.objects.filter(player=guest))) | Q(Exists(Ticket.objects.filter(player=guest)))


@register
class MatchHooks(PlayerHooks):
    models = (Participant, Partnership, Rating, RatingStep, Rivalry, Statistic, WinCount)

    def export(self, player: Player) -> dict[str, Any]:
        uncounted = Participant.objects.filter(player=player, match__sequence=None)
        rivalries = Rivalry.objects.filter(player=player).select_related("opponent")
        partnerships = Partnership.objects.filter(player=player).select_related("partner")
        return {
            "ratings": exported(Rating.objects.filter(player=player)),
            "statistics": exported(Statistic.objects.filter(player=player)),
            "head_to_head": [
                {"opponent": row.opponent.name, "ahead": row.ahead, "tied": row.tied, "behind": row.behind}
                for row in rivalries
            ],
            "partners": [
                {
                    "partner": "(bots)" if row.with_bots else row.partner.name,
                    "won": row.won,
                    "tied": row.tied,
                    "lost": row.lost,
                }
                for row in partnerships
            ],
            "matches": list(summaries(player, player.pk)),
            "matches_in_play": [
                {
                    "match": seat.match.slug,
                    "room": seat.match.room.code,
                    "started_at": seat.match.started_at,
                    "opponents": seat.opponents,
                    "partner": partner.tagged_name if (partner := seat.partner) else None,
                }
                for seat in uncounted.select_related("match__room")
            ],
            "moves": _moves(player),
        }

    def guests_to_keep(self) -> Q:
        return Q(Exists(Participant.objects.filter(player=OuterRef("pk"))))


def _moves(player: Player) -> dict[str, list[dict[str, Any]]]:
    """Those of the player's own seat, by match. They name only cards that the whole table saw."""
    made = Entry.objects.filter(
        kind=Entry.Kind.MOVE, match__participants__player=player, match__participants__seat=F("seat")
    )
    moves = defaultdict(list)
    for match, move, actor, at in made.values_list("match__slug", "payload", "actor", "at").iterator():
        moves[match].append({"move": move, "by": actor, "at": datetime.fromtimestamp(at, UTC)})
    return moves


@register
class HouseRulesHooks(PlayerHooks):
    models = (HouseRules,)

    def merge(self, guest: Player, player: Player) -> None:
        house_rules.hand_over(guest, player)

    def export(self, player: Player) -> dict[str, Any]:
        return {"house_rules": list(player.house_rules.values("name", "options"))}

    def delete(self, player: Player) -> None:
        player.house_rules.all().delete()

    def guests_to_keep(self) -> Q:
        return Q(Exists(HouseRules.objects.filter(player=OuterRef("pk"))))


@register
class NoteHooks(PlayerHooks):
    models = (Note,)

    def merge(self, guest: Player, player: Player) -> None:
        Note.objects.filter(player=guest).update(player=player)
        Note.objects.filter(about=guest).update(about=player)

    def export(self, player: Player) -> dict[str, Any]:
        return {"unread_notes": list(Note.objects.filter(player=player).values("text", "left_at"))}

    def delete(self, player: Player) -> None:
        Note.objects.filter(Q(player=player) | Q(about=player)).delete()
