"""Mail, through the job process, to a local server that insists on TLS and a log-in."""

import email
import email.policy
import os
import re
import ssl
import subprocess
import sys
from contextlib import contextmanager

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.mail import send_mail
from django.utils import timezone

from common.jobs.models import Job
from tests.factories import make_player
from tests.support.browsing import Browsing
from tests.support.processes import ROOT, free_port, wait_until
from tests.support.server import suite_environment

# It does not count implicit TLS as TLS, and its own code uses what it has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore::Warning:aiosmtpd")


class MailServer:
    def __init__(self, scheme, folder):
        self.scheme, self.port, self.inbox = scheme, free_port(), []
        self.authority = trustme.CA()
        self.authority.cert_pem.write_to_path(folder / "authority.pem")
        self.env = {
            "DURBAN_URL": "http://127.0.0.1",
            "EMAIL_URL": f"{scheme}://league:p%40ss@127.0.0.1:{self.port}",
            "SSL_CERT_FILE": str(folder / "authority.pem"),
        }

    @contextmanager
    def running(self, authority=None):
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        (authority or self.authority).issue_cert("127.0.0.1").configure_cert(tls)
        ways = {
            "smtp+tls": {"tls_context": tls, "require_starttls": True},
            "smtp+ssl": {"ssl_context": tls, "auth_require_tls": False},
        }
        options = {"authenticator": self.check, "auth_required": True, "ready_timeout": 30}
        controller = Controller(self, "127.0.0.1", self.port, **options, **ways[self.scheme])
        controller.start()
        try:
            yield
        finally:
            controller.stop()

    def check(self, server, session, envelope, mechanism, given):
        return AuthResult(success=(given.login, given.password) == (b"league", b"p@ss"), handled=False)

    async def handle_DATA(self, server, session, envelope):
        self.inbox.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


def failed_with(error):
    return Job.objects.filter(status="READY", traceback__startswith=error).exists


def test_a_reset_asked_for_while_the_mail_server_is_down_arrives_later_and_once(start_server, tmp_path):
    mail = MailServer("smtp+tls", tmp_path)
    server = start_server(env=mail.env)
    make_player("Zoë", email="zoe@example.org")
    visitor = Browsing(server)
    assert visitor.post("/accounts/password/reset/", email="zoe@example.org").status == 302
    wait_until(failed_with("ConnectionRefusedError"), what="the first try")

    with mail.running(authority=trustme.CA()):
        Job.objects.update(run_after=timezone.now())
        wait_until(failed_with("SSLCertVerificationError"), what="an impostor to be refused")
    with mail.running():
        Job.objects.update(run_after=timezone.now())
        wait_until(lambda: not Job.objects.exists(), what="the job to be done and forgotten")

    [message] = mail.inbox
    assert (message["To"], "Hello Zoë" in message.get_content()) == ("zoe@example.org", True)
    link = re.search(r"http://127.0.0.1(/\S+)", message.get_content())[1]
    assert 'name="password1"' in visitor.get(visitor.get(link).headers["Location"]).text
    assert not re.search(f"{link}|zoe@|p@ss", server.log)


def test_the_jobs_command_sends_mail_with_no_server_running(transactional_db, settings, tmp_path):
    settings.EMAIL_BACKEND = "common.jobs.mail.QueueBackend"
    send_mail("Your turn", "Ann has played.", None, ["zoe@example.org"])
    mail = MailServer("smtp+ssl", tmp_path)
    command, env = [sys.executable, ROOT / "manage.py", "jobs"], os.environ | suite_environment() | mail.env
    with mail.running(), subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL) as jobs:
        try:
            wait_until(lambda: not Job.objects.exists(), 120, "the job to be done")
        finally:
            jobs.terminate()
    assert ([message["Subject"] for message in mail.inbox], jobs.returncode) == (["Your turn"], 0)
