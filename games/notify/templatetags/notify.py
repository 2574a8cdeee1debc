from typing import Any

from django import template
from django.http import HttpRequest
from django.template.loader import render_to_string

from accounts.emails import sends_mail
from accounts.models import Player
from games.notify import choices, mail, push, subscriptions
from games.notify.messages import KINDS
from games.notify.models import Medium
from games.web.visitor import visitor

register = template.Library()


@register.filter
def worth_offering(request: HttpRequest, kind: str) -> bool:
    return isinstance(request.user, Player) and choices.worth_asking(request, request.user, kind)


@register.simple_tag(takes_context=True)
def offer_notifications(context: template.Context, kind: str, back: str = "") -> str:
    """An offer of one kind, for a page where it would help. A fragment gives its page's path as `back`."""
    request: HttpRequest = context["request"]
    if not worth_offering(request, kind):
        return ""
    shown = {
        "kind": kind,
        "offer": KINDS[kind].offer,
        "back": back or request.path,
        "push_key": push.public_key(),
        "by_mail": getattr(request.user, "email", "") and sends_mail(),
    }
    return render_to_string("notify/offer.html", shown, request)


@register.inclusion_tag("notify/settings.html", takes_context=True)
def notification_settings(context: template.Context) -> dict[str, Any]:
    request: HttpRequest = context["request"]
    player = visitor(request)
    return {
        "user": request.user,
        "kinds": [(kind.name, kind.label) for kind in sorted(KINDS.values())],
        "by_push": player and choices.chosen(player, Medium.PUSH),
        "by_mail": player and choices.chosen(player, Medium.MAIL),
        "here": subscriptions.of_browser(request).exists(),
        "mailbox": player and mail.mailboxes().filter(player=player).first(),
        "mail_is_delivered": sends_mail(),
        "push_key": push.public_key(),
    }
