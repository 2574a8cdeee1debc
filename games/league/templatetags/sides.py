"""Who plays with whom, for any page that names a table's players."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from games.league import sides
from games.league.models import EventTable

register = template.Library()
register.filter(sides.by_side)
register.filter(sides.has_partners)


@register.filter
def line_up(table: EventTable) -> str:
    # All but the names, which are escaped, is our own wording.
    return mark_safe(sides.line_up(table, lambda name: format_html("<bdi>{}</bdi>", name)))


@register.filter
def partner_name(table: EventTable, player_id: int) -> str:
    seats = table.seats.all()
    return next(
        (sides.partner_name(seat, seats) for seat in seats if seat.entrant.player_id == player_id), ""
    )
