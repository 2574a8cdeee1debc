from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.notify.jobs import tell
from games.notify.messages import KINDS, Message
from tests.support.jobs import run_jobs
from tests.support.push import PushService


@pytest.fixture
def service(tmp_path, monkeypatch):
    with PushService(tmp_path) as service:
        for name, value in service.environment.items():
            monkeypatch.setenv(name, value)
        yield service


@pytest.fixture(autouse=True)
def _mail_to_the_outbox(settings):
    settings.EMAIL_DELIVERY_BACKEND = "django.core.mail.backends.locmem.EmailBackend"


@pytest.fixture
def browser_of(db):
    """A test client that is logged in."""

    def log_in(player):
        client = Client()
        client.force_login(player)
        return client

    return log_in


@pytest.fixture
def subscribe(service):
    """Turns every kind of push on in a client's Settings, and returns its device."""

    def turn_on(client, device=None, kinds=tuple(KINDS)):
        device = device or service.device()
        client.post("/notifications/", {"push": kinds, "here": "on", "subscription": device.json})
        return device

    return turn_on


class News:
    """Stands in for a feature: it has something to say about each title, until that is withdrawn."""

    def __init__(self):
        self.withdrawn, self.lasts = set(), timedelta(hours=1)

    def compose(self, about, player):
        now = timezone.now()
        message = Message(about, "It starts at {time}.", "/events/friday/", now + self.lasts, time=now)
        return None if about in self.withdrawn else message

    def tell(self, title, *players, run=True):
        tell([player.pk for player in players], "event", title)
        if run:
            run_jobs()


@pytest.fixture
def news(monkeypatch):
    news = News()
    monkeypatch.setitem(KINDS, "event", KINDS["event"]._replace(compose=news.compose))
    return news
