from typing import Any

from django.db.models import Exists, Model, OuterRef, Q, QuerySet

from accounts.models import Player
from games.friends.friendships import show_change
from games.friends.models import FriendRequest, Friendship, Hidden, Invitation
from games.models import Block
from games.models.block import kept_apart_from
from games.players.hooks import PlayerHooks, register
from games.rooms.blocking import drop_agreements

# Each model that joins two players, with its two columns.
PAIRS: dict[type[Model], tuple[str, str]] = {
    Friendship: ("player", "friend"),
    Block: ("player", "blocked"),
    FriendRequest: ("sender", "recipient"),
    Invitation: ("sender", "recipient"),
}


@register
class FriendHooks(PlayerHooks):
    models = (*PAIRS, Hidden)

    def merge(self, guest: Player, player: Player) -> None:
        """Move the guest's rows, except duplicates. A block beats a friendship, which beats a request."""
        for model, (first, second) in PAIRS.items():
            for own, other in ((first, second), (second, first)):
                rows = model._default_manager.all()
                had = rows.filter(**{own: player}).values(other)
                moving = rows.filter(**{own: guest}).exclude(**{other: player})
                if model is Invitation and own == "recipient":
                    moving = moving.exclude(room__in=rows.filter(recipient=player).values("room"))
                moving.exclude(**{f"{other}__in": had}).update(**{own: player})
        apart = kept_apart_from([player.pk])
        # The guest's seats are about to become the account's.
        for sitter in (guest, player):
            drop_agreements(sitter, apart)
        for model in (Friendship, Invitation):
            _rows(model, player, apart).delete()
        friends = set(Friendship.objects.filter(player=player).values_list("friend", flat=True))
        _rows(FriendRequest, player, friends).delete()
        if Hidden.objects.filter(player=guest).exists():
            Hidden.objects.get_or_create(player=player)
        self.delete(guest)
        # Their alerts and open pages name the guest.
        show_change(_recipients(player) | friends | {player.pk})

    def export(self, player: Player) -> dict[str, Any]:
        friends = Friendship.objects.filter(player=player).select_related("friend")
        blocks = Block.objects.filter(player=player).select_related("blocked")
        return {
            "friends": [{"name": row.friend.name, "since": row.since} for row in friends],
            "friend_requests": _sent(FriendRequest, player),
            "invitations": _sent(Invitation, player),
            "blocked": [{"name": row.blocked.name, "since": row.since} for row in blocks],
            "hidden_from_friends": Hidden.objects.filter(player=player).exists(),
        }

    def ban(self, player: Player) -> None:
        """Friendships stay, unseen, in case the ban is lifted."""
        for model in (FriendRequest, Invitation):
            _rows(model, player).delete()

    def delete(self, player: Player) -> None:
        for model in PAIRS:
            _rows(model, player).delete()
        Hidden.objects.filter(player=player).delete()

    def hiding_presence(self) -> Q:
        return Q(pk__in=Hidden.objects.values("player"))

    def companions(self, player: Player) -> Q:
        return Q(pk__in=Friendship.objects.filter(player=player).values("friend"))

    def guests_to_keep(self) -> Q:
        guest = OuterRef("pk")
        return Q(
            Exists(Friendship.objects.filter(player=guest)),
            Exists(FriendRequest.objects.filter(sender=guest)),
            Exists(FriendRequest.objects.filter(recipient=guest)),
            Exists(Invitation.objects.filter(recipient=guest)),
            Exists(Block.objects.filter(player=guest)),
            Exists(Hidden.objects.filter(player=guest)),
            _connector=Q.OR,
        )


def _rows(model: type[Model], player: Player, others: set[int] | None = None) -> QuerySet[Any]:
    """Rows with the player in either column and, if `others` is given, one of them in the other."""
    either = Q()
    for own, other in (PAIRS[model], PAIRS[model][::-1]):
        either |= Q(**{own: player}) if others is None else Q(**{own: player, f"{other}__in": others})
    return model._default_manager.filter(either)


def _recipients(sender: Player) -> set[int]:
    sent = (model.objects.filter(sender=sender) for model in (FriendRequest, Invitation))
    return {row.recipient_id for rows in sent for row in rows}


def _sent(model: type[Model], player: Player) -> list[dict[str, Any]]:
    return [
        {"from": row.sender.name, "to": row.recipient.name, "expires_at": row.expires_at}
        for row in _rows(model, player).select_related("sender", "recipient")
    ]
