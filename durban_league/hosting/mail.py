"""Mail to the admins that cannot wait for the job process."""

import smtplib
import socket
import ssl

from django.conf import settings
from django.core.mail import EmailMessage, get_connection

TEST = "This is a test from {site}. Word of trouble with the site will come to this address."


def send_test(address: str) -> str:
    return send_now(
        EmailMessage("A test from Durban League", TEST.format(site=settings.SITE_URL), to=[address])
    )


def send_now(message: EmailMessage) -> str:
    """Why the mail server did not take the message, and what to do. Empty if it did."""
    try:
        get_connection(settings.EMAIL_DELIVERY_BACKEND).send_messages([message])
    # SMTP's errors are OSErrors. A ValueError is an address or a password that cannot be encoded.
    except (OSError, ValueError) as error:
        return _explain(error)
    return ""


def _explain(error: Exception) -> str:
    server = f"{settings.EMAIL_HOST}, port {settings.EMAIL_PORT}"
    match error:
        case smtplib.SMTPAuthenticationError():
            return "The mail server refused the name or password in EMAIL_URL. Check both."
        case smtplib.SMTPSenderRefused():
            answer = _quote(error.smtp_code, error.smtp_error)
            return (
                f"The mail server refused the sender, {error.sender} {answer}. "
                "Check DURBAN_EMAIL_FROM, and the name and password in EMAIL_URL."
            )
        case smtplib.SMTPRecipientsRefused():
            return (
                f"The mail server refused your address {_quote(*min(error.recipients.values()))}. Check it."
            )
        case smtplib.SMTPResponseException():
            answer = _quote(error.smtp_code, error.smtp_error)
            return f"The mail server refused the message {answer}. Ask your mail provider why."
        case ssl.SSLCertVerificationError():
            return f"The certificate of {server} cannot be trusted. Check the server’s name in EMAIL_URL."
        case ssl.SSLError() | smtplib.SMTPNotSupportedError():
            return (
                f"The site and {server} could not agree on encryption or logging in. "
                "In EMAIL_URL, smtp+tls usually goes with port 587, and smtp+ssl with 465."
            )
        case socket.gaierror():
            return f"No server called {settings.EMAIL_HOST} was found. Check its spelling in EMAIL_URL."
        case OSError():
            return (
                f"No answer came from {server} ({error.strerror or error}). "
                "Check EMAIL_URL, and that your provider lets this machine use that port."
            )
    return "The message could not be written. Check EMAIL_URL and DURBAN_EMAIL_FROM for stray characters."


def _quote(code: int, words: bytes | str) -> str:
    return f"(“{code} {(words.decode(errors='replace') if isinstance(words, bytes) else words)[:200]}”)"
