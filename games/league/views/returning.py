"""The live part of an event's page, for entrants who come back to it from their tables."""

from collections.abc import Collection

from django.template.loader import render_to_string

from games.league.models import Event
from games.league.views.scene import scenes
from games.live.messaging import topics
from games.web.forms import WITHOUT_A_REQUEST


@topics.drawer("event")
def draw(pk: int, player_ids: Collection[int]) -> dict[int, str]:
    """Organisers and outsiders see parts that need a request, and so does everyone once it is over."""
    running = Event.objects.filter(pk=pk, state__in=Event.RUNNING, seated__gt=0)
    if (event := running.select_related("club").first()) is None:
        return {}
    members = event.club.members.filter(player__in=player_ids, left_at=None, organiser=False)
    players = [member.player for member in members.filter(player__is_staff=False).select_related("player")]
    drawn = {}
    for player, context in zip(players, scenes(event, players), strict=True):
        if context["entrant"]:
            html = render_to_string("league/live/event.html", context | WITHOUT_A_REQUEST | {"user": player})
            drawn[player.pk] = "\n".join(filter(None, map(str.strip, html.splitlines())))
    return drawn
