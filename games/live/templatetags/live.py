"""What a room's page needs in order to go live."""

from django import template

from games.live.address import socket_path
from games.live.screens.reactions import REACTIONS

register = template.Library()
register.simple_tag(socket_path)


@register.simple_tag
def reactions() -> dict[str, str]:
    return REACTIONS
