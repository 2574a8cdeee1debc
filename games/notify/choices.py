"""What a player has opted in to, and when to ask them."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.http import HttpRequest

from accounts.models import Player
from games.notify import mail
from games.notify.models import Medium, OptIn, Subscription

# The session's list of the kinds that this browser is not asked about again.
ANSWERED = "notify_answered"


def chosen(player: Player, medium: Medium) -> set[str]:
    return set(OptIn.objects.filter(player=player, medium=medium).values_list("kind", flat=True))


def opt_in(player: Player, medium: Medium, kinds: Iterable[str]) -> None:
    rows = [OptIn(player=player, medium=medium, kind=kind) for kind in kinds]
    OptIn.objects.bulk_create(rows, ignore_conflicts=True)


@transaction.atomic
def choose(player: Player, medium: Medium, kinds: Collection[str]) -> None:
    """Turn these kinds on, and all others off."""
    OptIn.objects.filter(player=player, medium=medium).exclude(kind__in=kinds).delete()
    opt_in(player, medium, kinds)


def stop_asking(request: HttpRequest, kinds: Iterable[str]) -> None:
    request.session[ANSWERED] = sorted({*request.session.get(ANSWERED, ()), *kinds})


def worth_asking(request: HttpRequest, player: Player, kind: str) -> bool:
    """False if they declined in this browser, or already get this kind."""
    if kind in request.session.get(ANSWERED, ()):
        return False
    media = set(OptIn.objects.filter(player=player, kind=kind).values_list("medium", flat=True))
    if Medium.PUSH in media and Subscription.objects.filter(player=player).exists():
        return False
    return not (Medium.MAIL in media and mail.mailboxes().filter(player=player, confirmed=True).exists())
