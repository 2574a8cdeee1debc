"""From "tell these players" to one job for each of their browsers and mailboxes."""

from collections.abc import Callable, Iterable
from datetime import timedelta
from functools import partial
from hashlib import sha256

from django.utils import timezone

from accounts.models import Player
from common.jobs import MAIL, REMOTE, job
from games.live.messaging import presence
from games.notify import mail, push, subscriptions
from games.notify.messages import KINDS, Message
from games.notify.models import Medium, OptIn, Receipt, Subscription

# Someone who is looking at the table is not notified yet, but may leave without moving.
RECHECK_AFTER = timedelta(minutes=1)
# Longer than any turn, challenge or job's retries.
RECEIPTS_KEPT = timedelta(days=10)


def tell(player_ids: Iterable[int], kind: str, about: str) -> None:
    """Notify those who want this kind, once for each `about`. Call it in the transaction of the cause."""
    fan_out.enqueue(list(player_ids), kind, about)


@job(queue_name=REMOTE)
def fan_out(player_ids: list[int], kind: str, about: str) -> None:
    wanting = OptIn.objects.filter(player__in=player_ids, kind=kind).values("player")
    for subscription in Subscription.objects.filter(player__in=wanting.filter(medium=Medium.PUSH)):
        by_push.using(queue_name=_queue(subscription)).enqueue(subscription.pk, kind, about)
    for mailbox in mail.open_mailboxes().filter(player__in=wanting.filter(medium=Medium.MAIL)):
        by_mail.enqueue(mailbox.pk, kind, about)


@job(queue_name=REMOTE)
def by_push(subscription_id: int, kind: str, about: str) -> None:
    subscription = Subscription.objects.select_related("player").filter(pk=subscription_id).first()
    if subscription is None:
        return
    if not subscriptions.logged_in(subscription):
        subscription.delete()
    elif message := _compose(subscription.player, Medium.PUSH, kind, about):
        if _is_looking(subscription.player, message):
            later = by_push.using(queue_name=_queue(subscription), run_after=timezone.now() + RECHECK_AFTER)
            later.enqueue(subscription_id, kind, about)
        else:
            _once(f"{subscription.endpoint} {kind} {about}", partial(push.send, subscription, message))


@job(queue_name=MAIL)
def by_mail(mailbox_id: int, kind: str, about: str) -> None:
    mailbox = mail.open_mailboxes().select_related("player").filter(pk=mailbox_id).first()
    if mailbox and (message := _compose(mailbox.player, Medium.MAIL, kind, about)):
        if _is_looking(mailbox.player, message):
            by_mail.using(run_after=timezone.now() + RECHECK_AFTER).enqueue(mailbox_id, kind, about)
        else:
            what = f"{mailbox.key} {kind} {about}"
            _once(what, partial(mail.send, mailbox, message, _digest(what)[:32]))


def forget_old_receipts() -> None:
    Receipt.objects.filter(at__lt=timezone.now() - RECEIPTS_KEPT).delete()


def _queue(subscription: Subscription) -> str:
    """One for each service's domain, so that a service that is down holds up only its own pushes."""
    return f"{REMOTE}:{'.'.join(subscription.service.split('.')[-2:])}"


def _compose(player: Player, medium: Medium, kind: str, about: str) -> Message | None:
    wanted = player.is_active and OptIn.objects.filter(player=player, kind=kind, medium=medium).exists()
    message = KINDS[kind].compose(about, player) if wanted and kind in KINDS else None
    return message if message and message.until > timezone.now() else None


def _is_looking(player: Player, message: Message) -> bool:
    return bool(message.room_id) and presence.looking().filter(player=player, room=message.room_id).exists()


def _once(what: str, send: Callable[[], None]) -> None:
    """The receipt comes last, so a crash loses nothing. A second copy has the same tag or Message-ID."""
    if Receipt.objects.filter(digest=_digest(what)).exists():
        return
    try:
        send()
    except push.Unanswered:
        # Once more only, or a service that is merely slow would deliver every try.
        _, first = Receipt.objects.get_or_create(digest=_digest(f"unanswered {what}"))
        if first:
            raise
    Receipt.objects.get_or_create(digest=_digest(what))


def _digest(what: str) -> str:
    return sha256(what.encode()).hexdigest()
