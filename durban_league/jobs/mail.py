"""Django's e-mail backend for the site: a message is stored as a job, and sent from the job process."""

from collections.abc import Sequence
from email.utils import make_msgid, parseaddr
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage, EmailMultiAlternatives, get_connection
from django.core.mail.backends.base import BaseEmailBackend

from durban_league.jobs import MAIL, job

PARTS = ("subject", "body", "from_email", "to", "cc", "bcc", "reply_to", "attachments", "alternatives")


class QueueBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            # Fixed now, so that mailboxes can drop a second copy if we die just after sending the first.
            domain = parseaddr(message.from_email)[1].rpartition("@")[2]
            headers = {"Message-ID": make_msgid(domain=domain), **message.extra_headers}
            send.enqueue(headers=headers, **{part: getattr(message, part, None) for part in PARTS})
        return len(email_messages)


@job(queue_name=MAIL)
def send(**parts: Any) -> None:
    EmailMultiAlternatives(**parts, connection=get_connection(settings.EMAIL_DELIVERY_BACKEND)).send()
