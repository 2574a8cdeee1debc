"""Confirming an address, and writing to it."""

from datetime import timedelta
from email.utils import parseaddr
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import F, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from accounts.limits import Limit
from accounts.models import Player
from common.jobs.mail import deliver
from games.notify.messages import Message
from games.notify.models import Mailbox
from games.refusals import Refused

CONFIRM_WITHIN = timedelta(days=3)
# Counted for the player and for the address, since anyone can type a stranger's.
CONFIRMATIONS = Limit(
    "confirm", 5, 86400, "That is enough confirmation links for one day. Try again tomorrow."
)


def mailboxes() -> QuerySet[Mailbox]:
    return Mailbox.objects.filter(address=F("player__email"))


def open_mailboxes() -> QuerySet[Mailbox]:
    return mailboxes().filter(confirmed=True, stopped=False)


@transaction.atomic
def ask_to_confirm(player: Player, origin: str) -> None:
    if not player.email:
        raise Refused("Add an e-mail address to your account first.")
    Mailbox.objects.filter(player=player).exclude(address=player.email).delete()
    fields = {"address": player.email, "origin": origin, "asked_at": timezone.now()}
    mailbox, _ = Mailbox.objects.update_or_create(player=player, defaults=fields)
    if mailbox.stopped:
        raise Refused(
            "The reader of that address has stopped our e-mails. The last one has a link to undo that."
        )
    CONFIRMATIONS.check(player.pk)
    CONFIRMATIONS.spend(sha256(player.email.encode()).hexdigest())
    CONFIRMATIONS.count(player.pk)
    link = _link(mailbox, reverse("confirm_mail", args=[mailbox.key]))
    subject = "Confirm your address for Durban League"
    _email(mailbox, subject, "confirm", link=link, days=CONFIRM_WITHIN.days).send()


def can_confirm(mailbox: Mailbox) -> bool:
    return timezone.now() - mailbox.asked_at < CONFIRM_WITHIN


def send(mailbox: Mailbox, message: Message, message_id: str) -> None:
    """Sent directly: the mail queue would go on retrying after the message had expired."""
    time = f"{timezone.localtime(message.time):%a %d %b, %H:%M %Z}" if message.time else ""
    body, link = message.body.replace("{time}", time), _link(mailbox, message.path)
    email = _email(mailbox, message.title, "notification", title=message.title, body=body, link=link)
    domain = parseaddr(email.from_email)[1].rpartition("@")[2]
    email.extra_headers["Message-ID"] = f"<{message_id}@{domain}>"
    deliver(email)


def _email(mailbox: Mailbox, subject: str, template: str, **context: Any) -> EmailMessage:
    stop = _link(mailbox, reverse("stop_mail", args=[mailbox.key]))
    text = render_to_string(
        f"notify/mail/{template}.txt", {"player": mailbox.player, "stop": stop, **context}
    )
    headers = {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    return EmailMessage(" ".join(subject.split()), text, to=[mailbox.address], headers=headers)


def _link(mailbox: Mailbox, path: str) -> str:
    return f"{settings.SITE_URL or mailbox.origin}{path}"
