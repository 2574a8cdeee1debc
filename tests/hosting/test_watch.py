from datetime import timedelta

import pytest
from django.core import mail as django_mail
from django.db.models import F
from django.utils import timezone

from common.jobs import GiveUp
from common.jobs.mail import send
from common.jobs.models import Job, take
from durban_league.hosting import checklist, watch
from durban_league.hosting.models import Probe, Trouble
from games.models import Note
from tests.support.jobs import run_jobs
from tests.support.results import member, staff

pytestmark = pytest.mark.usefixtures("site", "host")


def wait():
    Trouble.objects.update(since=F("since") - watch.SETTLED, seen_at=F("seen_at") - watch.SETTLED)


def mailed():
    """The subjects' ends, after checks that are long enough apart for anything to be reported."""
    for _ in range(3):
        watch.check_from_job_process()
        wait()
    run_jobs()
    return [message.subject.partition(": ")[2] for message in django_mail.outbox]


def fail_a_job(queue, error):
    send.using(queue_name=queue).enqueue()
    take(queue, "test").fail(error)


def test_a_trouble_is_mailed_once_and_again_only_after_it_was_mended(site):
    staff()
    assert mailed() == []
    site.failure = "Plug the disk in."
    assert mailed() == mailed() == ["backup"]
    assert django_mail.outbox[0].to == ["thandi@example.org"]
    assert "Plug the disk in." in django_mail.outbox[0].body
    fail_a_job("default", GiveUp("no"))
    site.failure = ""
    assert mailed() == ["backup", "jobs"]
    site.failure = "Plug it in again."
    assert mailed() == ["backup", "jobs", "backup"]
    assert not Note.objects.exists()


def test_a_disk_that_hovers_at_the_limit_is_one_trouble(site):
    for site.free in (checklist.FULL_BYTES - 1, checklist.FULL_BYTES, checklist.FULL_BYTES - 1):
        assert mailed() == ["disk"]


def test_a_machine_does_not_mend_the_disk_of_another(site, monkeypatch):
    for machine, site.free in [("full", 0), ("roomy", checklist.LOW_BYTES)] * 2:
        monkeypatch.setattr(watch.socket, "gethostname", lambda name=machine: name)
        watch.check_from_job_process()
    assert Job.objects.count() == 1


def test_a_site_that_was_switched_off_gets_time_to_back_up(site):
    site.backup.time -= timedelta(days=9)
    watch.check_from_job_process()
    assert not Job.objects.exists()
    assert mailed() == ["backup"]


def test_what_was_never_set_up_is_no_trouble(site, settings):
    settings.SITE_URL = settings.HOST_NAME = ""
    settings.EMAIL_DELIVERY_BACKEND = "django.core.mail.backends.console.EmailBackend"
    site.backup = None
    mailed()
    assert not Note.objects.exists()


def test_with_no_mail_server_a_note_is_left_once(site, settings, host):
    settings.EMAIL_DELIVERY_BACKEND = "django.core.mail.backends.console.EmailBackend"
    site.free = 0
    watch.check_from_job_process()
    note = Note.objects.get(player=host, text__contains="Disk: Only 0", path="/admin/")
    note.delete()
    watch.check_from_job_process()
    assert not Note.objects.exists()
    assert not Job.objects.exists()


def test_an_admin_with_no_address_gets_a_note_and_a_banned_one_nothing(site):
    sipho = member("Sipho", is_staff=True, is_superuser=True)
    member("Gone", email="gone@example.org", is_staff=True, is_superuser=True, is_active=False)
    site.free = 0
    assert mailed() == ["disk"]
    assert Note.objects.get().player == sipho


@pytest.mark.parametrize(
    ("error", "said"), [(OSError(), "not getting out"), (GiveUp("no"), "1 e-mail failed")]
)
def test_mail_that_fails_leads_to_a_note_and_no_more_mail(site, error, said):
    site.free = 0
    watch.check_from_job_process()
    take("mail", "test").fail(error)
    assert mailed() == []
    assert Job.objects.count() == 1
    assert said in Note.objects.get().text


def test_unsent_mail_does_not_hide_a_later_failed_job():
    fail_a_job("mail", GiveUp("no"))
    assert mailed() == []
    fail_a_job("default", GiveUp("no"))
    assert mailed() == ["jobs"]


def test_the_server_reports_a_stopped_job_process_without_the_queue():
    def checks():
        for _ in range(3):
            watch.check_from_server()
            wait()
        return [message.subject.partition(": ")[2] for message in django_mail.outbox]

    assert checks() == []
    Probe.objects.update(at=timezone.now() - checklist.JOB_PROCESS_SILENT)
    assert checks() == ["job process"]
    assert "not running" in Note.objects.get().text
    assert mailed() == ["job process"]
    assert not Trouble.objects.exists()
