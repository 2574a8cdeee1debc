"""Open requests and invitations, as alerts on every page of their recipient."""

from collections import Counter
from collections.abc import Collection, Iterator

from django.template.loader import render_to_string

from games.friends.friendships import requests_to
from games.friends.invitations import open_invitations
from games.live.messaging import alerts

# The Friends page lists them all.
INVITATIONS_SHOWN = 3


@alerts.register
def invitations(player_ids: Collection[int]) -> Iterator[tuple[int, alerts.Alert]]:
    shown: Counter[int] = Counter()
    for invitation in open_invitations().filter(recipient__in=player_ids):
        shown[invitation.recipient_id] += 1
        if shown[invitation.recipient_id] <= INVITATIONS_SHOWN:
            html = render_to_string("friends/alerts/invitation.html", {"invitation": invitation})
            yield invitation.recipient_id, alerts.Alert(f"invitation-{invitation.pk}", html)


@alerts.register
def newest_request(player_ids: Collection[int]) -> Iterator[tuple[int, alerts.Alert]]:
    """One at a time, since strangers can send these."""
    oldest_first = requests_to(*player_ids).select_related("sender").reverse()
    for player_id, asked in {asked.recipient_id: asked for asked in oldest_first}.items():
        html = render_to_string("friends/alerts/request.html", {"asked": asked})
        yield player_id, alerts.Alert(f"request-{asked.pk}", html)
