from django import template

from games.league.events.attendance import waits_until

register = template.Library()
register.simple_tag(waits_until)
