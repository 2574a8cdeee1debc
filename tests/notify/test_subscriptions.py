"""Which subscriptions are taken, and how they follow a browser's login."""

import json

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from pytest_django.asserts import assertContains

from accounts.models import Player
from durban_league.settings import PUSH_SERVICES
from games.notify import push, subscriptions
from games.notify.models import OptIn, Subscription
from games.players.bans import ban
from games.players.deletion import delete_account
from games.players.export import export
from tests.factories import make_guest, make_player

PASSWORD = "a long way from home"


@pytest.fixture
def zodwa(db):
    return make_player("Zodwa", password=PASSWORD)


def log_in(client):
    assert client.post("/accounts/login/", {"login": "Zodwa", "password": PASSWORD}).status_code == 302


@pytest.mark.parametrize(
    ("endpoint", "known"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/gAAA", True),
        ("https://web.push.apple.com/QGx", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=BQ%2b", True),
        ("http://fcm.googleapis.com/fcm/send/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.elsewhere.invalid/a", False),
        ("https://fcm.googleapis.com@elsewhere.invalid/a", False),
        ("https://elsewhere.invalid\\.push.apple.com/a", False),
        ("https://elsewhere.invalid/.notify.windows.com/a", False),
        ("https://fcm.googleapis.com/a\n", False),
        ("https://fcm.googleapis.com/\0", False),
        ("https://127.0.0.1:8000/a", False),
    ],
)
def test_the_real_list_knows_only_the_browsers_services(settings, endpoint, known):
    settings.PUSH_SERVICES = PUSH_SERVICES
    assert push.is_known_service(endpoint) is known


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda good: "{", "could not be read"),
        (lambda good: "[" * 3000, "could not be read"),
        (lambda good: json.dumps([good]), "could not be read"),
        (lambda good: json.dumps(good) + " " * 5000, "could not be read"),
        (lambda good: json.dumps(good | {"endpoint": 7}), "could not be read"),
        (lambda good: json.dumps(good | {"keys": None}), "could not be read"),
        (lambda good: json.dumps(good | {"keys": good["keys"] | {"auth": "é"}}), "could not be read"),
        (lambda good: json.dumps(good | {"keys": good["keys"] | {"auth": "AAAA"}}), "could not be read"),
        (lambda good: json.dumps(good | {"keys": good["keys"] | {"p256dh": "B" * 87}}), "could not be read"),
        (lambda good: json.dumps(good | {"endpoint": "https://elsewhere.invalid/a"}), "only through Google"),
    ],
)
def test_a_bad_subscription_is_refused_and_the_choices_are_kept(ann, browser_of, service, spoil, said):
    form = {"push": "turn", "here": "on", "subscription": spoil(service.device().subscription)}
    assertContains(browser_of(ann).post("/notifications/", form, follow=True), said)
    assert (Subscription.objects.count(), OptIn.objects.count()) == (0, 1)


def test_a_visitor_can_turn_push_on_and_keeps_it_on_signing_up(client, db, subscribe, news):
    phone = subscribe(client)
    news.tell("As a guest", Player.objects.get())
    client.post("/accounts/signup/", {"username": "Zodwa", "password1": PASSWORD})
    news.tell("Signed up", Player.objects.get(is_guest=False))
    assert phone.titles == ["As a guest", "Signed up"]


def test_only_the_browser_in_which_a_guest_logs_in_gets_the_accounts_pushes(
    zodwa, browser_of, subscribe, news
):
    guest = make_guest()
    client = browser_of(guest)
    phone, borrowed = subscribe(client), subscribe(browser_of(guest))
    log_in(client)
    news.tell("Friday", zodwa, guest)
    assert (phone.titles, borrowed.titles) == (["Friday"], [])


def test_logging_out_ends_that_browsers_pushes_and_no_others(ann, browser_of, subscribe, news):
    client = browser_of(ann)
    phone, laptop = subscribe(client), subscribe(browser_of(ann))
    client.post("/accounts/logout/")
    assert Subscription.objects.count() == 1
    news.tell("Friday", ann)
    assert (phone.titles, laptop.titles) == ([], ["Friday"])


def test_a_browser_that_logs_in_as_someone_else_gets_neithers_pushes(ann, zodwa, browser_of, subscribe, news):
    subscribe(browser_of(zodwa))
    client = browser_of(ann)
    phone = subscribe(client)
    log_in(client)
    news.tell("Friday", ann, zodwa)
    assert phone.titles == []


def test_a_browser_that_lost_its_cookies_goes_to_whoever_subscribes_next(
    ann, ben, browser_of, subscribe, news
):
    phone = subscribe(browser_of(ann))
    subscribe(browser_of(ben), phone)
    news.tell("For Ann", ann)
    news.tell("For Ben", ben)
    assert phone.titles == ["For Ben"]


def test_a_new_password_ends_the_pushes_of_every_other_browser(zodwa, subscribe, news):
    client, stolen = Client(), Client()
    log_in(client)
    log_in(stolen)
    phone, thiefs = subscribe(client), subscribe(stolen)
    new = "quite another way home"
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, "password1": new, "password2": new})
    news.tell("Friday", zodwa)
    assert (phone.titles, thiefs.titles) == (["Friday"], [])


def test_the_subscription_of_a_login_that_ran_out_is_forgotten(ann, ben, browser_of, subscribe):
    client = browser_of(ann)
    subscribe(client)
    subscribe(browser_of(ben))
    Session.objects.filter(pk=client.session.session_key).delete()
    subscriptions.drop_logged_out()
    assert Subscription.objects.get().player == ben


def test_a_browser_has_one_subscription_and_can_give_it_up(ann, browser_of, subscribe):
    client = browser_of(ann)
    subscribe(client)
    renewed = subscribe(client, subscribe(client))
    assert Subscription.objects.get().endpoint == renewed.subscription["endpoint"]
    page = client.post("/notifications/", {"push": "turn"}, follow=True)
    assertContains(page, "No browser takes your pushes yet")


def test_the_oldest_browser_makes_way_at_the_limit(ann, browser_of, subscribe):
    devices = [subscribe(browser_of(ann)) for _ in range(subscriptions.MOST_BROWSERS + 1)]
    kept = set(Subscription.objects.values_list("endpoint", flat=True))
    assert kept == {device.subscription["endpoint"] for device in devices[1:]}


def test_subscribing_too_often_is_refused(ann, browser_of, service):
    for _ in range(subscriptions.NEW_SUBSCRIPTIONS.most):
        subscriptions.NEW_SUBSCRIPTIONS.count(ann.pk)
    form = {"here": "on", "subscription": service.device().json}
    assertContains(browser_of(ann).post("/notifications/", form, follow=True), "very often")
    assert not Subscription.objects.exists()


def test_the_export_names_the_service_and_holds_no_secret(ann, browser_of, subscribe):
    client = browser_of(ann)
    phone = subscribe(client, kinds=["turn"])
    told = export(ann)["notifications"]
    assert told["chosen"] == [{"kind": "turn", "medium": "push"}]
    assert told["browsers"][0]["service"].startswith("127.0.0.1")
    secrets = [phone.path, client.session.session_key, *phone.subscription["keys"].values()]
    assert not [secret for secret in secrets if secret in str(told)]


@pytest.mark.parametrize(("end", "choices_stay"), [(ban, True), (delete_account, False)])
def test_a_ban_or_a_deletion_ends_the_pushes(ann, browser_of, subscribe, end, choices_stay):
    subscribe(browser_of(ann))
    chosen = OptIn.objects.count()
    assert chosen
    end(ann)
    assert (Subscription.objects.count(), OptIn.objects.count()) == (0, chosen if choices_stay else 0)


@pytest.mark.parametrize("by_code", [False, True])
def test_logging_out_other_browsers_ends_their_pushes_at_once(zodwa, browser_of, subscribe, news, by_code):
    client = browser_of(zodwa)
    phone, stolen = subscribe(client), subscribe(browser_of(zodwa))
    if by_code:
        client.post("/accounts/recovery-code/", {"password": PASSWORD})
        code = client.get("/rules/").context["recovery"].code
        client.post("/accounts/recover/", {"login": "Zodwa", "code": code, "password": "a newer secret"})
    else:
        client.post("/accounts/logout/others/")
    assert Subscription.objects.count() == 1
    news.tell("Friday", zodwa)
    assert (phone.titles, stolen.titles) == (["Friday"], [])
