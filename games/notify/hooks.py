from typing import Any

from django.db.models import Exists, OuterRef, Q

from accounts.models import Player
from games.notify import choices
from games.notify.models import Mailbox, Medium, OptIn, Subscription
from games.players.export import exported
from games.players.hooks import PlayerHooks, register


@register
class NotifyHooks(PlayerHooks):
    models = (OptIn, Subscription, Mailbox)

    def guests_to_keep(self) -> Q:
        return Q(Exists(Subscription.objects.filter(player=OuterRef("pk"))))

    def merge(self, guest: Player, player: Player) -> None:
        """The browser that logged in has moved its own subscription. The guest's other ones are dropped."""
        choices.opt_in(player, Medium.PUSH, choices.chosen(guest, Medium.PUSH))
        self.delete(guest)

    def export(self, player: Player) -> dict[str, Any]:
        """Without the endpoints and keys, with which anyone could take over or stop the notifications."""
        browsers = Subscription.objects.filter(player=player)
        mailbox = Mailbox.objects.filter(player=player).values("address", "asked_at", "confirmed", "stopped")
        return {
            "notifications": {
                "chosen": exported(OptIn.objects.filter(player=player)),
                "browsers": [{"service": one.service, "since": one.created_at} for one in browsers],
                "email": mailbox.first(),
            }
        }

    def ban(self, player: Player) -> None:
        Subscription.objects.filter(player=player).delete()

    def delete(self, player: Player) -> None:
        for model in (OptIn, Subscription, Mailbox):
            model.objects.filter(player=player).delete()
