from types import SimpleNamespace

import pytest
from django.utils import timezone

from durban_league.hosting import checklist
from durban_league.hosting.models import Probe
from tests.support.results import member


@pytest.fixture
def host(db):
    return member("Thandi", email="thandi@example.org", is_staff=True, is_superuser=True)


@pytest.fixture
def site(db, settings, monkeypatch):
    """A site where all is well. Change its attributes to break it."""
    site = SimpleNamespace(free=20 * 1024**3, backup=SimpleNamespace(time=timezone.now()), failure="")
    monkeypatch.setattr(checklist, "shutil", SimpleNamespace(disk_usage=lambda _: site))
    monkeypatch.setattr(checklist.daily, "latest", lambda: site.backup)
    monkeypatch.setattr(checklist.daily, "last_failure", lambda: site.failure)
    settings.SITE_URL = "https://testserver"
    settings.HOST_NAME, settings.HOST_CONTACT = "The club", "club@example.org"
    settings.EMAIL_BACKEND = "common.jobs.mail.QueueBackend"
    settings.EMAIL_DELIVERY_BACKEND = "django.core.mail.backends.locmem.EmailBackend"
    Probe.record(Probe.JOB_PROCESS)
    return site
