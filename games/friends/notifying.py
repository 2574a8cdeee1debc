"""A challenge or invitation also reaches a friend who has no page open."""

from django.urls import reverse

from accounts.models import Player
from games.friends.invitations import open_invitations
from games.notify.messages import Message, Offer, kind
from games.text.options import title

OFFER = Offer("Be told when a friend wants a game?", "Even when this site is closed.")


@kind("challenge", "A challenge or invitation", order=30, offer=OFFER)
def invitation_message(about: str, player: Player) -> Message | None:
    invitation = open_invitations().filter(pk=about, recipient=player).first()
    if invitation is None:
        return None
    sender, room = invitation.sender, invitation.room
    name = f"{sender.name} (guest)" if sender.is_guest else sender.name
    asks = "challenges you" if invitation.challenge else "invites you to a table"
    body = f"{title(room.rules)}, {room.time_control}."
    return Message(f"{name} {asks}", body, reverse("friends"), invitation.expires_at)
