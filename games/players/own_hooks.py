"""The hooks for what every site has: accounts, rooms and matches. Merging these is in guests.py."""

from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Exists, OuterRef, Q

from accounts.emails import set_email
from accounts.models import Player
from games.models import (
    HouseRules,
    Participant,
    Rating,
    RatingStep,
    Rivalry,
    Room,
    Seat,
    Statistic,
    Ticket,
    WinCount,
)
from games.players.export import exported
from games.players.hooks import PlayerHooks, register
from games.players.seats import leave_everything
from games.rooms import house_rules
from games.standings.history import summaries


@register
class AccountHooks(PlayerHooks):
    models = (Player, EmailAddress, LogEntry)

    def export(self, player: Player) -> dict[str, Any]:
        return {"account": exported(Player.objects.filter(pk=player.pk))[0]}

    def delete(self, player: Player) -> None:
        set_email(player, "")
        player.groups.clear()
        player.user_permissions.clear()
        about = LogEntry.objects.filter(
            content_type=ContentType.objects.get_for_model(Player), object_id=player.pk
        )
        about.update(object_repr=player.name, change_message="")


@register
class RoomHooks(PlayerHooks):
    models = (Room, Seat, Ticket)

    def ban(self, player: Player) -> None:
        leave_everything(player)

    def guests_to_keep(self) -> Q:
        return Q(Exists(Seat.objects.filter(player=OuterRef("pk"))))


@register
class MatchHooks(PlayerHooks):
    models = (Participant, Rating, RatingStep, Rivalry, Statistic, WinCount)

    def export(self, player: Player) -> dict[str, Any]:
        rivalries = Rivalry.objects.filter(player=player).select_related("opponent")
        return {
            "ratings": exported(Rating.objects.filter(player=player)),
            "statistics": exported(Statistic.objects.filter(player=player)),
            "head_to_head": [
                {"opponent": row.opponent.name, "ahead": row.ahead, "tied": row.tied, "behind": row.behind}
                for row in rivalries
            ],
            "matches": list(summaries(player, player.pk)),
        }

    def guests_to_keep(self) -> Q:
        return Q(Exists(Participant.objects.filter(player=OuterRef("pk"))))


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
