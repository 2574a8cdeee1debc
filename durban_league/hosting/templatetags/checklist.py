from typing import Any

from django import template

from accounts.emails import sends_mail
from accounts.models import Player
from durban_league.hosting import checklist
from durban_league.hosting.checklist import State

register = template.Library()

URGENT_FIRST = [State.TROUBLE, State.TO_DO, State.OK]


@register.inclusion_tag("hosting/checklist.html")
def host_checklist(admin: Player) -> dict[str, Any]:
    lines = [checklist.own_email(admin), *checklist.lines()]
    lines.sort(key=lambda line: URGENT_FIRST.index(line.state))
    return {"lines": lines, "worst": lines[0].state, "can_test": sends_mail() and bool(admin.email)}
