import json

from django import template

from games.league.models import Event, EventTable
from games.league.scorepad.data import describe_table

register = template.Library()


@register.simple_tag
def table_for_scorepad(event: Event, table: EventTable) -> str:
    return json.dumps(describe_table(event, table), separators=(",", ":"))
