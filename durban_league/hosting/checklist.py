"""The lines of the admin's checklist. Each only reads, and says what is so and what to do about it."""

import shutil
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cache
from importlib import metadata

from django.conf import settings
from django.template.defaultfilters import filesizeformat, pluralize
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timesince

from accounts.emails import sends_mail
from accounts.models import Player
from common.jobs import MAIL, GiveUp
from common.jobs.models import Job
from durban_league.data import daily, folders
from durban_league.hosting.models import Probe

OLD_BACKUP = timedelta(hours=36)
# The gap between these keeps a disk that hovers at the limit from being reported again and again.
FULL_BYTES, LOW_BYTES = 500 * 1024**2, 1024**3
JOB_PROCESS_SILENT = timedelta(minutes=3)
READ_THE_LOG = "Restart the site. If that does not help, its log says why."


class State(StrEnum):
    OK = "ok"
    # Not set up, or not urgent. Nobody is told, and a trouble does not yet count as mended.
    TO_DO = "to-do"
    TROUBLE = "trouble"


@dataclass(frozen=True)
class Line:
    # The admins are told once for each key.
    key: str
    title: str
    state: State
    text: str
    advice: str = ""
    # A label and a path.
    link: tuple[str, str] | None = None
    # It may end by itself, so nobody is told for a few minutes.
    may_pass: bool = False
    # Mail about it would fail too, and be one more failure to report.
    about_mail: bool = False


def lines() -> list[Line]:
    return [backup(), disk(), mail(), address(), contact(), failed_jobs(), job_process(), version()]


def backup() -> Line:
    key, title = "backup", "Backup"
    last = daily.latest()
    text = f"The last one was made {_ago(last.time)}." if last else "There is none yet."
    link = ("Download it", reverse("download_backup")) if last else None
    if failure := daily.last_failure():
        return Line(key, title, State.TROUBLE, f"Backing up has failed. {text}", failure, link)
    if last is None:
        return Line(key, title, State.TO_DO, text, "The site makes one by itself. Look again in a minute.")
    if timezone.now() - last.time > OLD_BACKUP:
        advice = f"There should be one every day. {READ_THE_LOG}"
        return Line(key, title, State.TROUBLE, text, advice, link, may_pass=True)
    if settings.BACKUP_DIR and folders.on_data_disk(last.path.parent):
        advice = "DURBAN_BACKUP_DIR is on the same disk as the data. If you meant another disk, mount it."
        return Line(key, title, State.OK, text, advice, link)
    return Line(key, title, State.OK, text, "Now and then, keep a copy somewhere else that is private.", link)


def disk() -> Line:
    """The data folder's disk. A backup folder that is full shows as a failed backup."""
    free = shutil.disk_usage(settings.DATA_DIR).free
    if free >= LOW_BYTES:
        return Line("disk", "Disk", State.OK, f"{filesizeformat(free)} is free.")
    advice = (
        f"Play stops when it is full. Delete what you do not need from the disk that holds "
        f"{settings.DATA_DIR}, but nothing of the site’s, or get a bigger disk."
    )
    state = State.TROUBLE if free < FULL_BYTES else State.TO_DO
    return Line("disk", "Disk", state, f"Only {filesizeformat(free)} is free.", advice)


def mail() -> Line:
    key, title = "mail", "Mail"
    if not sends_mail():
        advice = "Set EMAIL_URL, so that players can reset passwords and you are mailed about trouble."
        return Line(key, title, State.TO_DO, "No mail server is set, so no mail is sent.", advice)
    test = Probe.objects.filter(name=Probe.TEST_MAIL).first()
    if test and test.failure:
        text = f"A test message failed {_ago(test.at)}."
        return Line(key, title, State.TROUBLE, text, test.failure, may_pass=True, about_mail=True)
    # One message that the server refuses for good says nothing about the rest.
    stuck = Job.objects.filter(queue_name=MAIL).exclude(traceback="")
    stuck = stuck.exclude(traceback__startswith=GiveUp.__name__)
    if (stuck.filter(started_at__gt=test.at) if test else stuck).exists():
        advice = "Send a test message to see why."
        return Line(
            key, title, State.TROUBLE, "Mail is not getting out.", advice, may_pass=True, about_mail=True
        )
    if test is None:
        return Line(key, title, State.OK, "A mail server is set.", "Send a test message to check it.")
    return Line(key, title, State.OK, f"The mail server took a test {_ago(test.at)}.")


def own_email(admin: Player) -> Line:
    key, title = "own email", "Your e-mail"
    if admin.email:
        return Line(key, title, State.OK, admin.email, link=("Change it", reverse("account_email")))
    advice = "Until you have one, word of trouble waits for you on the site."
    link = ("Add your e-mail address", reverse("account_email"))
    return Line(key, title, State.TO_DO, "Your account has no e-mail address.", advice, link)


def address() -> Line:
    key, title, url = "address", "Address", settings.SITE_URL
    if url.startswith("https:"):
        return Line(key, title, State.OK, f"{url}, with HTTPS.")
    text = f"{url} has no HTTPS." if url else "None is set, so the site answers to any name."
    advice = (
        "That will do on a home network. On the internet, others could read passwords: "
        "put the site behind HTTPS, and set DURBAN_URL to its https:// address."
    )
    return Line(key, title, State.TO_DO, text, advice)


def contact() -> Line:
    key, title = "contact", "Host’s contact"
    given = {"DURBAN_HOST_NAME": settings.HOST_NAME, "DURBAN_HOST_CONTACT": settings.HOST_CONTACT}
    if missing := [name for name, value in given.items() if not value]:
        text = "The privacy page should say who runs the site, and how to reach them."
        return Line(key, title, State.TO_DO, text, f"Set {' and '.join(missing)}.")
    return Line(key, title, State.OK, ", ".join(given.values()))


def failed_jobs() -> Line:
    failed = Job.objects.failed()
    if not (count := failed.count()):
        return Line("failed jobs", "Jobs", State.OK, "None has failed.")
    only_mail = not failed.exclude(queue_name=MAIL).exists()
    return Line(
        "unsent mail" if only_mail else "failed jobs",
        "Jobs",
        State.TROUBLE,
        f"{count} {'e-mail' if only_mail else 'background job'}{pluralize(count)} failed for good.",
        "Read why, then delete the failed jobs, so that you are told of the next.",
        ("See the failed jobs", reverse("admin:jobs_job_changelist", query={"status__exact": "FAILED"})),
        about_mail=only_mail,
    )


def job_process() -> Line:
    key, title = "job process", "Job process"
    if Probe.objects.filter(name=Probe.JOB_PROCESS, at__gt=timezone.now() - JOB_PROCESS_SILENT).exists():
        return Line(key, title, State.OK, "It is running.")
    text = "It is not running, so backups, mail and reviews wait."
    return Line(key, title, State.TROUBLE, text, READ_THE_LOG, may_pass=True)


@cache
def version() -> Line:
    text = f"Durban League {metadata.version('durban-league')}."
    return Line("version", "Version", State.OK, text, "It does not look for updates: upgrade now and then.")


def _ago(moment: datetime) -> str:
    age = timesince(moment, depth=1)
    return "just now" if age.startswith("0") else f"{age} ago"
