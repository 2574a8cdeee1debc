"""Django's e-mail backend for the site: a message is stored as a job, and sent from the job process."""

from collections.abc import Sequence
from email.utils import make_msgid, parseaddr
from smtplib import SMTPAuthenticationError, SMTPRecipientsRefused, SMTPResponseException
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage, EmailMultiAlternatives, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.dispatch import Signal

from common.jobs import MAIL, GiveUp, job

PARTS = ("subject", "body", "from_email", "to", "cc", "bcc", "reply_to", "attachments", "alternatives")
# The host can fix this while the message waits.
AUTHENTICATION_REQUIRED = 530
# RFC 5321's answers for a mailbox that does not exist.
NO_SUCH_MAILBOX = (550, 551, 553)

# Sent when a message to `address` fails for good. `unknown` is true if the mailbox does not exist.
mail_refused = Signal()


class QueueBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            # Set now, so that mailboxes can drop a second copy if we die just after sending the first.
            domain = parseaddr(message.from_email)[1].rpartition("@")[2]
            headers = {"Message-ID": make_msgid(domain=domain), **message.extra_headers}
            send.enqueue(headers=headers, **{part: getattr(message, part, None) for part in PARTS})
        return len(email_messages)


# Somebody is waiting for these, unlike notifications.
@job(queue_name=MAIL, priority=1)
def send(**parts: Any) -> None:
    deliver(EmailMultiAlternatives(**parts))


def deliver(message: EmailMessage) -> None:
    """For a job to call. A 4xx answer is tried again, and a 5xx is not (RFC 5321, 4.2.1)."""
    try:
        get_connection(settings.EMAIL_DELIVERY_BACKEND).send_messages([message])
    except SMTPAuthenticationError:
        raise
    except SMTPRecipientsRefused as error:
        code, text = min(error.recipients.values())
        # 5.7.x is the server's policy, such as not relaying for us (RFC 3463).
        _give_up_if_final(message, code, unknown=code in NO_SUCH_MAILBOX and not text.startswith(b"5.7."))
        raise
    except SMTPResponseException as error:
        _give_up_if_final(message, error.smtp_code, unknown=False)
        raise


def _give_up_if_final(message: EmailMessage, code: int, unknown: bool) -> None:
    if code >= 500 and code != AUTHENTICATION_REQUIRED:
        for address in message.recipients():
            mail_refused.send(None, address=address, unknown=unknown)
        raise GiveUp(f"The mail server refused {'the address' if unknown else 'the message'} with {code}")
