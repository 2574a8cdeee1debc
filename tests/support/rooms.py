"""Looking at rooms, and moving their clocks, in tests."""

import re
from datetime import timedelta

from django.utils import timezone

from games.models import Entry, Match, Room, Seat, Ticket
from games.rooms import Setup


def ago(**span):
    return timezone.now() - timedelta(**span)


def unseen(room, *players, **span):
    """As if these players had last looked at the room that long ago."""
    room.seats.filter(player__in=players).update(seen_at=ago(**span), tapped_at=ago(**span), looked_at=None)


def looking(room, *players):
    """As if the room's page had just come onto these players' screens."""
    room.seats.filter(player__in=players).update(seen_at=ago(), looked_at=ago())


def seen(room):
    """The field with which a form agrees to the room's present settings."""
    return {"seen": Setup.of(fresh(room)).fingerprint}


def form_on(page, form_id):
    """The path and the hidden fields of a form, as the page drew it."""
    start, inside = re.search(rf'<form id="{form_id}"([^>]*)>(.*?)</form>', page.text, re.DOTALL).groups()
    fields = {}
    for name, value in re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', inside):
        fields.setdefault(name, []).append(value)
    action = re.search(r'action="([^"]+)"', start)
    return action[1] if action else page.request["PATH_INFO"], fields


def fresh(room):
    return Room.objects.get(pk=room.pk)


def names(room):
    return [seat.name for seat in room.seats.all()]


def seat_of(room, player):
    return room.seats.get(player=player)


def everything():
    """All that the lobby stores, to show that a request changed nothing."""
    models = (Room, Room.removed.through, Seat, Ticket, Match, Entry)
    return [list(model.objects.order_by("pk").values()) for model in models]


def pairs_of(match):
    """Those who sit opposite each other, such as {"Ann Ben", "Cat bot"}."""
    sat = [each.name if each.player else "bot" for each in match.participants.all()]
    return {" ".join(sorted(sat[first::2])) for first in (0, 1)}
