"""The requests and invitations that follow a player from page to page."""

from collections.abc import Iterator

from django.template.loader import render_to_string

from games.friends.friendships import requests_to
from games.friends.invitations import open_invitations
from games.live import alerts

# The Friends page lists them all.
INVITATIONS_SHOWN = 3


@alerts.register
def invitations(player_id: int) -> Iterator[alerts.Alert]:
    for invitation in open_invitations().filter(recipient=player_id)[:INVITATIONS_SHOWN]:
        html = render_to_string("friends/alerts/invitation.html", {"invitation": invitation})
        yield alerts.Alert(f"invitation-{invitation.pk}", html)


@alerts.register
def newest_request(player_id: int) -> Iterator[alerts.Alert]:
    """One at a time, since strangers can send these."""
    if asked := requests_to(player_id).select_related("sender").first():
        html = render_to_string("friends/alerts/request.html", {"asked": asked})
        yield alerts.Alert(f"request-{asked.pk}", html)
