"""A handle is a player's signed id, for URLs. Guests have no public name, and bare ids can be guessed."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import Player


def handle_of(player: Player) -> str:
    # The date is signed too, since an id can be reused after a backup is restored.
    signed = f"{player.pk}:{player.date_joined.timestamp()}"
    signature = salted_hmac("friends.handle", signed, algorithm="sha256")
    return f"{player.pk}-{signature.hexdigest()[:16]}"


def page_of(player: Player) -> str:
    """Where others add, challenge or block them. It is also the link that they share."""
    return reverse("friend", args=[handle_of(player)])


def player_of(handle: str) -> Player | None:
    player_id = handle.partition("-")[0]
    if not (player_id.isascii() and player_id.isdigit() and len(player_id) < 19):
        return None
    player = Player.objects.filter(pk=player_id).first()
    if player is None or not constant_time_compare(handle_of(player), handle.lower()):
        return None
    # A guest's link outlives their logging in to an account.
    return player.merged_into or player
