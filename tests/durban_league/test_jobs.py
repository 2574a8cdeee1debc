from datetime import timedelta
from threading import Event, Thread

import pytest
from django.core import mail
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from durban_league.jobs import MAIL, SLOW, job, models
from durban_league.jobs.models import LEASE, TRIES, Job
from durban_league.jobs.runner import Runner
from tests.support.jobs import run_jobs
from tests.support.processes import wait_until
from tests.support.results import staff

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


def fail_once(queue="default"):
    Job.objects.update(run_after=timezone.now())
    models.take(queue, "test").fail(ValueError("no such address as SECRET"))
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


def test_a_queue_that_is_stuck_holds_up_no_other(transactional_db, monkeypatch):
    monkeypatch.setattr("sys.setswitchinterval", lambda seconds: None)
    for queue in (MAIL, SLOW):
        hang.using(queue_name=queue).enqueue()
    runner = Runner()
    thread = Thread(target=lambda: (runner.run(), connection.close()))
    thread.start()
    try:
        wait_until(lambda: Job.objects.running().count() == 2)
        note.enqueue()  # fails, for want of an argument
        note.enqueue("quick")
        wait_until(lambda: done == ["quick"])
    finally:
        let_go.set()
        runner.stop()
        thread.join()
    assert [(one.status, one.traceback[:9]) for one in Job.objects.all()] == [("READY", "TypeError")]


def test_a_message_goes_through_the_queue_whole(db, settings, mailoutbox):
    settings.EMAIL_DELIVERY_BACKEND = settings.EMAIL_BACKEND
    settings.EMAIL_BACKEND = "durban_league.jobs.mail.QueueBackend"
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
