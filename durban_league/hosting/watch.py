"""Tells the admins of each trouble on the checklist, once."""

import contextlib
import logging
import socket
from collections.abc import Iterator
from datetime import datetime, timedelta
from threading import Event, Thread

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import connection, transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.emails import sends_mail
from accounts.models import Player
from durban_league.hosting import checklist, mail
from durban_league.hosting.checklist import Line, State
from durban_league.hosting.first_admin import admins
from durban_league.hosting.models import Probe, Trouble
from games.live.messaging import notes

logger = logging.getLogger(__name__)

CHECK_SECONDS = 60
# How long a trouble that may pass must last, and how long one that another machine saw must be gone.
SETTLED = timedelta(minutes=5)


def check_from_job_process() -> None:
    Probe.record(Probe.JOB_PROCESS)
    _check(queue_works=True)


def check_from_server() -> None:
    """A job process that has stopped cannot report that itself, or send what is queued."""
    if checklist.job_process().state is State.TROUBLE:
        _check(queue_works=False)


@contextlib.contextmanager
def beside_the_server() -> Iterator[None]:
    stopping = Event()

    def repeat() -> None:
        while not stopping.wait(CHECK_SECONDS):
            try:
                check_from_server()
            except Exception as error:
                logger.warning("Could not check on the job process: %s", type(error).__name__)
            finally:
                connection.close()

    Thread(target=repeat, name="watch", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()


def _check(queue_works: bool) -> None:
    began = timezone.now()
    lines = checklist.lines()
    _forget_mended(lines, began)
    troubles = [line for line in lines if line.state is State.TROUBLE]
    mail_in_doubt = any(line.about_mail for line in troubles) or not queue_works
    for line in troubles:
        # One transaction, so that a crash neither loses the message nor repeats it.
        with transaction.atomic():
            told = _admins_to_tell(line)
            mailed = [admin for admin in told if admin.email and sends_mail() and not line.about_mail]
            if noted := [admin.pk for admin in told if mail_in_doubt or admin not in mailed]:
                notes.leave(noted, f"The site needs you. {line.title}: {line.text}", reverse("admin:index"))
            if queue_works:
                for admin in mailed:
                    _message(line, admin).send()
        if not queue_works:
            for admin in mailed:
                mail.send_now(_message(line, admin))


def _forget_mended(lines: list[Line], began: datetime) -> None:
    """Spares a trouble that another process has seen since this check began."""
    gone = Trouble.objects.exclude(key__in=[line.key for line in lines if line.state is not State.OK])
    gone.filter(Q(seen_by=socket.gethostname(), seen_at__lte=began) | Q(seen_at__lt=began - SETTLED)).delete()


def _admins_to_tell(line: Line) -> list[Player]:
    """Records the trouble. Of several processes, only the one whose update succeeds gets any admins."""
    now = timezone.now()
    seen = {"seen_by": socket.gethostname(), "seen_at": now}
    trouble, _ = Trouble.objects.update_or_create(
        key=line.key, defaults=seen, create_defaults={"since": now, **seen}
    )
    if line.may_pass and now - trouble.since < SETTLED:
        return []
    everyone = list(admins())
    return everyone if everyone and Trouble.objects.filter(key=line.key, told=False).update(told=True) else []


def _message(line: Line, admin: Player) -> EmailMessage:
    body = (
        f"{line.title}: {line.text}\n\n{line.advice}\n\n"
        f"The checklist shows how things stand now: {settings.SITE_URL}{reverse('admin:index')}\n\n"
        "You get this because you are an admin there. You are told once, unless it is mended and comes back."
    )
    return EmailMessage(f"Your Durban League site needs you: {line.title.lower()}", body, to=[admin.email])
