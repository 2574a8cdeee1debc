"""Sending, to a stand-in for the browsers' push services."""

import time
from types import SimpleNamespace

import pytest
import requests
from django.utils.http import http_date

from common.jobs import TryLater
from common.jobs.models import Job
from games.notify import push
from games.notify.models import Subscription
from tests.support.jobs import run_jobs
from tests.support.push import PushService


@pytest.fixture
def phone(ann, browser_of, subscribe):
    return subscribe(browser_of(ann))


def test_a_push_is_encrypted_for_the_browser_and_signed_with_the_key_it_was_given(ann, phone, news, client):
    news.tell("Friday night 🃏", ann)
    [sent] = phone.pushes
    assert (sent.message["title"], sent.message["path"]) == ("Friday night 🃏", "/events/friday/")
    assert f'data-push-key="{sent.signed_by}"' in client.get("/accounts/settings/").text
    assert 3500 < int(sent.headers["TTL"]) <= 3600
    assert "friday" not in str(sent.headers)


def test_each_service_gets_a_token_made_out_to_itself(
    ann, phone, service, news, tmp_path, browser_of, subscribe
):
    with PushService(tmp_path) as other:
        trusted = other.certificate.read_bytes() + service.certificate.read_bytes()
        service.certificate.write_bytes(trusted)
        laptop = subscribe(browser_of(ann), other.device())
        news.tell("Friday", ann)
    assert [one.pushes[0].claims["aud"] for one in (phone, laptop)] == [service.origin, other.origin]


def test_the_key_is_the_same_wherever_the_secret_key_is(settings):
    first = push.public_key()
    assert push.public_key() == first
    settings.SECRET_KEY = "another"
    assert push.public_key() != first


def test_only_those_who_chose_the_kind_are_told(ann, ben, phone, news, browser_of, subscribe):
    bens = subscribe(browser_of(ben), kinds=["turn"])
    news.tell("Friday", ann, ben)
    assert (phone.titles, bens.titles) == (["Friday"], [])


def test_jobs_that_run_twice_push_once(ann, phone, news):
    news.tell("Friday", ann, run=False)
    while job := Job.objects.first():
        job.run()
        job.run()
        job.forget()
    news.tell("Friday", ann)
    assert phone.titles == ["Friday"]


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(ann, phone, news, status):
    phone.status = status
    news.tell("Friday", ann)
    assert not Subscription.objects.exists()


@pytest.mark.parametrize("status", [406, 429, 503])
def test_a_busy_service_is_tried_again(ann, phone, news, status):
    phone.status = status
    with pytest.raises(TryLater):
        news.tell("Friday", ann)
    phone.status, phone.pushes = 201, []
    run_jobs()
    assert phone.titles == ["Friday"]


@pytest.mark.parametrize("change", ["withdrawn", "expired", "opted out"])
def test_a_retry_sends_nothing_that_is_no_longer_wanted(ann, phone, news, browser_of, change):
    phone.status = 503
    with pytest.raises(TryLater):
        news.tell("Friday", ann)
    phone.pushes = []
    if change == "withdrawn":
        news.withdrawn.add("Friday")
    elif change == "expired":
        news.lasts *= -1
    else:
        browser_of(ann).post("/notifications/", {"push": ["turn"]})
    assert run_jobs() == 1
    assert phone.pushes == []


def test_a_refusal_is_logged_without_the_endpoint_and_not_repeated(ann, phone, news, caplog):
    phone.status, phone.body = 403, f'{{"reason": "BadJwtToken",\n "for": "{phone.path}"}}'
    news.tell("Friday", ann)
    assert 'refused a push with status 403: {"reason": "BadJwtToken"' in caplog.text
    assert phone.path[1:] not in caplog.text
    assert len(phone.pushes) == Subscription.objects.count() == 1


@pytest.mark.parametrize("status", [302, 307])
def test_a_redirect_is_not_followed(ann, phone, service, news, status, caplog):
    elsewhere = service.devices["/elsewhere"] = service.device()
    elsewhere.key, elsewhere.secret = phone.key, phone.secret
    phone.status, phone.headers = status, {"Location": f"{service.origin}/elsewhere"}
    news.tell("Friday", ann)
    assert (phone.titles, elsewhere.titles) == (["Friday"], [])
    assert "given up: TooManyRedirects" in caplog.text


def test_a_service_that_never_answers_is_tried_once_more(ann, phone, news, monkeypatch):
    monkeypatch.setattr(push, "TIMEOUT_SECONDS", 0.5)
    phone.status = None
    with pytest.raises(TryLater):
        news.tell("Friday", ann)
    assert (run_jobs(), Job.objects.count()) == (1, 0)


@pytest.mark.parametrize(
    ("header", "seconds"),
    [(lambda: "600", 600), (lambda: http_date(time.time() + 7200), 7200), (lambda: "9" * 400, 86400)],
)
def test_a_busy_service_says_when(ann, phone, news, header, seconds):
    phone.status, phone.headers = 406, {"Retry-After": header(), "X-WNS-Error-Description": "Throttled"}
    with pytest.raises(TryLater, match="406: Throttled") as raised:
        news.tell("Friday", ann)
    assert raised.value.wait.total_seconds() == pytest.approx(seconds, rel=0.1)


def test_a_token_is_reused_for_an_hour(ann, phone, news, monkeypatch):
    start = time.time()
    for minutes in (0, 59, 61):
        monkeypatch.setattr(push, "time", SimpleNamespace(time=lambda at=start + minutes * 60: at))
        monkeypatch.setattr(push, "_tokens", push._tokens if minutes else {})
        news.tell(f"After {minutes}", ann)
    first, second, third = (one.headers["Authorization"] for one in phone.pushes)
    assert first == second != third


def test_each_service_has_a_queue_to_itself(ann, phone, news, tmp_path, browser_of, subscribe):
    with PushService(tmp_path) as other:
        subscribe(browser_of(ann), other.device())
    news.tell("Friday", ann, run=False)
    Job.objects.get().run()
    assert len(set(Job.objects.values_list("queue_name", flat=True))) == 3


def test_a_crash_while_sending_loses_nothing(ann, phone, news, monkeypatch):
    def die(*args):
        raise SystemExit

    with monkeypatch.context() as dying, pytest.raises(SystemExit):  # noqa: PT012
        dying.setattr(push, "send", die)
        news.tell("Friday", ann)
    run_jobs()
    assert phone.titles == ["Friday"]


def renew(client, device, content_type="application/json"):
    return client.post("/notifications/renew/", device.json, content_type).status_code


@pytest.mark.parametrize("old_status", [201, 410])
def test_a_subscription_that_the_browser_replaces_goes_on(
    ann, service, news, browser_of, subscribe, old_status
):
    client, new = browser_of(ann), service.device()
    old = subscribe(client)
    old.status = old_status
    news.tell("Friday", ann)
    assert renew(client, new) == 204
    news.tell("Saturday", ann)
    assert (old.titles, new.titles) == (["Friday"], ["Saturday"])


def test_renewing_turns_push_on_for_nobody(ann, service, client, browser_of, subscribe):
    turned_off = browser_of(ann)
    subscribe(turned_off)
    assert renew(turned_off, service.device(), "text/plain") == 415
    turned_off.post("/notifications/", {"push": ["event"]})
    for browser in (client, browser_of(ann), turned_off):
        renew(browser, service.device())
    assert not Subscription.objects.exists()


def test_a_certificate_that_is_not_trusted_gets_nothing(ann, phone, news, monkeypatch):
    monkeypatch.delenv("REQUESTS_CA_BUNDLE")
    with pytest.raises(requests.exceptions.SSLError):
        news.tell("Friday", ann)
    assert phone.pushes == []


def test_a_service_that_has_left_the_list_is_not_called(ann, phone, news, settings):
    settings.PUSH_SERVICES = []
    news.tell("Friday", ann)
    assert (phone.pushes, Subscription.objects.count()) == ([], 0)
