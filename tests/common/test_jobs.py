import os
import subprocess
import sys
from contextlib import contextmanager
from datetime import timedelta
from functools import partial, update_wrapper
from threading import Event, Thread

import pytest
from django.core import mail
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from common.jobs import BACKGROUND, MAIL, GiveUp, TryLater, chores, job, models
from common.jobs.models import LEASE, TRIES, Job
from common.jobs.runner import Runner
from tests.support.jobs import run_jobs
from tests.support.processes import ROOT, wait_until
from tests.support.results import staff
from tests.support.server import suite_environment

done = []
let_go = Event()


@job
def note(word):
    done.append(word)


@job
def hang():
    let_go.wait(60)


@pytest.fixture(autouse=True)
def _fresh():
    done.clear()
    let_go.clear()


def fail_once(queue="default", error=None):
    Job.objects.update(run_after=timezone.now())
    models.take(queue, "test").fail(error or ValueError("no such address as SECRET"))
    return Job.objects.get()


def test_a_job_is_undone_with_its_cause(db):
    with transaction.atomic():
        note.enqueue("never")
        transaction.set_rollback(True)
    note.enqueue("kept")
    assert (run_jobs(), done) == (1, ["kept"])


def test_a_job_waits_for_its_time(db):
    note.using(run_after=timezone.now() + timedelta(hours=1)).enqueue("later")
    assert (models.queues_with_work(), models.take("default", "test")) == (set(), None)
    assert (run_jobs(later=True), done) == (1, ["later"])


def test_a_failing_job_waits_longer_each_time_and_then_shows_in_the_admin_without_its_secret(db, client):
    note.using(queue_name=MAIL).enqueue("SECRET")
    waits = [fail_once(MAIL).run_after - timezone.now() for _ in range(TRIES - 1)]
    assert timedelta(0) < waits[0] < timedelta(minutes=1)
    assert waits == sorted(set(waits))

    client.force_login(staff("view_job", "view_dbtaskresult"))
    for path in ("/admin/jobs/job/", f"/admin/jobs/job/{Job.objects.get().pk}/change/"):
        page = client.get(path)
        assert ("ValueError" in page.text, "SECRET" in page.text) == (True, False)

    assert fail_once(MAIL).status == "FAILED"
    assert "SECRET" not in str(Job.objects.values().get())
    assert "test_jobs.note" in client.get("/admin/jobs/job/?status__exact=FAILED").text
    client.force_login(staff())
    assert client.get("/admin/jobs/job/").status_code == 403


def test_a_job_is_taken_back_only_from_a_process_that_has_gone_quiet(db):
    note.enqueue("alive")
    note.enqueue("dead")
    alive, dead = models.take("default", "one"), models.take("default", "two")
    Job.objects.update(started_at=timezone.now() - LEASE)
    models.renew([alive])
    models.release_abandoned()
    assert dict(Job.objects.values_list("pk", "status")) == {alive.pk: "RUNNING", dead.pk: "READY"}


def test_looking_for_work_only_reads(transactional_db):
    with CaptureQueriesContext(connection) as queries:
        models.renew([])
        models.release_abandoned()
        models.queues_with_work()
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


@pytest.fixture
def running(transactional_db, monkeypatch):
    monkeypatch.setattr("sys.setswitchinterval", lambda seconds: None)

    @contextmanager
    def run(intervals=None):
        monkeypatch.setattr(chores, "registered", lambda: intervals or {})
        runner = Runner()
        thread = Thread(target=lambda: (runner.run(), connection.close()))
        thread.start()
        try:
            yield
        finally:
            let_go.set()
            runner.stop()
            thread.join()

    return run


def test_a_retry_waits_behind_new_work(db):
    note.enqueue("old")
    fail_once()
    Job.objects.update(run_after=timezone.now())
    note.enqueue("new")
    assert (run_jobs(), done) == (2, ["new", "old"])


def test_a_job_can_say_when_to_try_again_or_not_to(db):
    note.enqueue("word")
    wait = fail_once(error=TryLater("busy", timedelta(hours=1))).run_after - timezone.now()
    assert timedelta(minutes=59) < wait <= timedelta(hours=1)
    assert fail_once(error=GiveUp("refused")).status == "FAILED"


def test_every_chore_in_the_source_is_found_and_runs_in_the_job_process(running):
    """What each one does is tested beside its feature."""
    packages = ("accounts", "durban_league", "games")
    files = [path for package in packages for path in (ROOT / package).rglob("*.py")]
    found = chores.registered()
    assert len(found) == sum(path.read_text("utf-8").count("chores.register(") for path in files) > 0

    def run(chore):
        chore()
        done.append(chore)

    with running({update_wrapper(partial(run, chore), chore): 3600 for chore in found}):
        wait_until(lambda: set(done) == set(found), what="every chore to end without an error")


def test_a_chore_is_repeated_though_it_fails_and_another_hangs(running):
    def failing():
        done.append("often")
        raise ValueError

    with running({hang.call: 0, (lambda: done.append("hourly")): 3600, failing: 0}):
        note.enqueue("job")
        wait_until(lambda: done.count("often") >= 3 and "job" in done)
    assert done.count("hourly") == 1


def test_a_queue_that_is_stuck_holds_up_no_other(running):
    for queue in (MAIL, BACKGROUND):
        hang.using(queue_name=queue).enqueue()
    with running():
        wait_until(lambda: Job.objects.running().count() == 2)
        note.enqueue()  # fails, for want of an argument
        note.enqueue("quick")
        wait_until(lambda: done == ["quick"])
    assert [(one.status, one.traceback[:9]) for one in Job.objects.all()] == [("READY", "TypeError")]


IMPATIENT_JOBS = """
import django
django.setup()
from django.core.management import call_command
from common.jobs import models, runner
import tests.common.test_jobs
models.TIME_LIMIT, runner.STOP_SECONDS = 1, 0
call_command("jobs")
"""


def test_a_job_that_hangs_loses_its_process_and_its_queue_goes_on(transactional_db):
    hung, behind = hang.enqueue().id, note.enqueue("behind").id
    command, env = [sys.executable, "-c", IMPATIENT_JOBS], os.environ | suite_environment()
    with subprocess.Popen(command, env=env, cwd=ROOT, stderr=subprocess.PIPE, text=True) as process:
        try:
            wait_until(lambda: not Job.objects.filter(pk=behind).exists(), 50, "the job behind it")
        finally:
            process.kill()
        assert "test_jobs.hang passed its time limit" in process.stderr.read()
    assert Job.objects.filter(pk=hung).exists()


def test_a_message_goes_through_the_queue_whole(db, settings, mailoutbox):
    settings.EMAIL_DELIVERY_BACKEND = settings.EMAIL_BACKEND
    settings.EMAIL_BACKEND = "common.jobs.mail.QueueBackend"
    message = mail.EmailMultiAlternatives("Zoë", "Text", to=["a@example.org"], headers={"X-Why": "test"})
    message.attach_alternative("<p>Text</p>", "text/html")
    message.attach("event.ics", "BEGIN:VCALENDAR", "text/calendar")
    message.send()
    assert mailoutbox == []
    run_jobs()
    (sent,) = mailoutbox
    for part in ("subject", "body", "from_email", "to", "alternatives", "attachments"):
        assert getattr(sent, part) == getattr(message, part)
    assert sent.extra_headers.keys() == {"X-Why", "Message-ID"}
