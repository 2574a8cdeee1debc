"""What the pages of clubs, events and members show of changes and of weekly nights."""

from typing import Any

from django import template
from django.http import HttpRequest

from accounts.models import Player
from games.league.events import schedule
from games.league.models import Event, Member, Regular, Series
from games.league.notices import changes
from games.league.sharing.tables import plain

register = template.Library()
register.filter(changes.notice)
register.filter(schedule.can_put_back)


@register.simple_tag
def message_to_forward(event: Event, user: object, request: HttpRequest) -> str:
    """Empty unless there is one, and the reader is an organiser."""
    text = changes.to_forward(event)
    if not (text and isinstance(user, Player) and event.club.run_by(user)):
        return ""
    return f"{plain(event.club.name)}: {plain(text)}\n{request.build_absolute_uri(event.get_absolute_url())}"


@register.simple_tag
def organises_event(event: Event, user: object) -> bool:
    return isinstance(user, Player) and event.club.run_by(user)


@register.simple_tag
def weekly_choice(event: Event, user: object) -> dict[str, Any]:
    """Empty unless the event is weekly, and the reader is a member."""
    if not (event.series_id and isinstance(user, Player) and event.club.member(user)):
        return {}
    return {"comes": Regular.objects.filter(series=event.series_id, player=user).exists()}


@register.simple_tag
def weekly_nights_of(member: Member) -> list[tuple[Series, bool]]:
    own = set(Regular.objects.filter(player=member.player_id).values_list("series", flat=True))
    return [(series, series.pk in own) for series in member.club.series.order_by("pk")]
