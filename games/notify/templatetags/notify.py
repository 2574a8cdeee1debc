from typing import Any

from django import template
from django.http import HttpRequest
from django.template.loader import render_to_string

from accounts.emails import sends_mail
from accounts.models import Player
from games.notify import choices, mail, push, subscriptions
from games.notify.models import Kind, Medium

register = template.Library()


@register.filter
def worth_offering(request: HttpRequest, kind: str) -> bool:
    return isinstance(request.user, Player) and choices.worth_asking(request, request.user, Kind(kind))


@register.simple_tag(takes_context=True)
def offer_notifications(context: template.Context, kind: str, back: str = "") -> str:
    """An offer of one kind, for a page where it would help. A fragment gives its page's path as `back`."""
    request: HttpRequest = context["request"]
    if not worth_offering(request, kind):
        return ""
    shown = {
        "kind": kind,
        "offer": choices.OFFERS[Kind(kind)],
        "back": back or request.path,
        "push_key": push.public_key(),
        "by_mail": getattr(request.user, "email", "") and sends_mail(),
    }
    return render_to_string("notify/offer.html", shown, request)


@register.inclusion_tag("notify/settings.html", takes_context=True)
def notification_settings(context: template.Context) -> dict[str, Any]:
    request: HttpRequest = context["request"]
    player = request.user if isinstance(request.user, Player) else None
    return {
        "user": request.user,
        "kinds": Kind.choices,
        "by_push": player and choices.chosen(player, Medium.PUSH),
        "by_mail": player and choices.chosen(player, Medium.MAIL),
        "here": subscriptions.of_browser(request).exists(),
        "mailbox": player and mail.mailboxes().filter(player=player).first(),
        "mail_is_delivered": sends_mail(),
        "push_key": push.public_key(),
    }
