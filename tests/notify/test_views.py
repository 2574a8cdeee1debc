"""The offers and Settings, every route's guards, and what makes the site an app."""

import struct

import pytest
from django.conf import settings
from django.template import RequestContext, Template
from django.templatetags.static import static
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from accounts.emails import set_email
from games.notify.messages import KINDS
from games.notify.models import Mailbox, OptIn, Subscription
from tests.support.rooms import form_on

FORMS = ["/notifications/", "/notifications/offer/", "/notifications/mail/"]


def opted():
    return set(OptIn.objects.values_list("kind", "medium"))


def offer_to(client, kind="turn"):
    request = client.get("/rules/").wsgi_request
    return Template("{% load notify %}{% offer_notifications kind %}").render(
        RequestContext(request, {"kind": kind})
    )


def test_nothing_is_on_until_it_is_chosen(ann, browser_of):
    panel = browser_of(ann).get("/accounts/settings/").text.partition('id="notifications"')[2]
    assert panel.partition("</section>")[0].count('type="checkbox"') == 6
    assert " checked" not in panel.partition("</section>")[0]


def test_a_first_visit_is_asked_nothing(client, db):
    assertNotContains(client.get("/"), "data-push-key")
    assert offer_to(client) == ""


def test_taking_an_offer_turns_on_its_kinds_alone_and_ends_it(ann, browser_of, service):
    client = browser_of(ann)
    assert "your turn" in offer_to(client)
    form = {"offer": "turn", "answer": "push", "subscription": service.device().json, "next": "/rules/"}
    assertRedirects(client.post("/notifications/offer/", form), "/rules/")
    assert opted() == {("turn", "push"), ("reminder", "push")}
    assert (offer_to(client), bool(offer_to(client, "event"))) == ("", True)
    Subscription.objects.all().delete()
    assert offer_to(client), "it comes back when no browser is left to reach"


def test_no_means_no(ann, browser_of):
    client = browser_of(ann)
    client.post("/notifications/offer/", {"offer": "turn", "answer": "no"})
    assert (offer_to(client), opted()) == ("", set())


def test_a_kind_turned_off_in_settings_is_not_offered_again(ann, browser_of, subscribe):
    client = browser_of(ann)
    subscribe(client, subscribe(client), kinds=["event"])
    assert (offer_to(client), opted()) == ("", {("event", "push")})


def test_an_offer_by_mail_needs_an_address_and_asks_to_confirm_it(ann, browser_of, mailoutbox):
    client, form = browser_of(ann), {"offer": "event", "answer": "mail"}
    assert "E-mail me" not in offer_to(client)
    assertContains(client.post("/notifications/offer/", form, follow=True), "Add an e-mail address")
    set_email(ann, "ann@example.org")
    assert "E-mail me" in offer_to(client)
    assertContains(client.post("/notifications/offer/", form, follow=True), "open the link")
    assert (opted(), len(mailoutbox)) == ({("event", "mail"), ("change", "mail")}, 1)


@pytest.mark.parametrize(
    "back", ["https://elsewhere.invalid/", "//elsewhere.invalid", "//[", "home", "/\n", "/\\x"]
)
def test_an_answer_leads_back_only_to_this_site(ann, browser_of, back):
    answer = browser_of(ann).post("/notifications/offer/", {"offer": "turn", "answer": "no", "next": back})
    assert answer["Location"] == "/accounts/settings/"


@pytest.mark.parametrize(
    ("path", "form"), [(FORMS[0], {"push": "gossip"}), (FORMS[1], {"offer": "reminder"})]
)
def test_an_unknown_kind_changes_nothing(ann, browser_of, subscribe, path, form):
    client = browser_of(ann)
    subscribe(client, kinds=["turn"])
    assertContains(client.post(path, form, follow=True), "out of date")
    assert (opted(), Subscription.objects.count()) == ({("turn", "push")}, 1)


@pytest.mark.parametrize("path", FORMS)
def test_a_form_needs_a_post_from_our_own_page(ann, path):
    client = Client(enforce_csrf_checks=True)
    client.force_login(ann)
    assert (client.get(path).status_code, client.post(path).status_code) == (405, 403)


@pytest.mark.parametrize("path", FORMS[1:])
def test_a_stranger_cannot_answer_for_anyone(client, db, path):
    assert client.post(path, {"offer": "turn", "answer": "mail"}).status_code == 302
    assert (opted(), Mailbox.objects.count()) == (set(), 0)


@pytest.mark.parametrize("path", ["/notifications/confirm/wrong/", "/notifications/stop/wrong/"])
def test_a_link_with_the_wrong_key_does_nothing(ann, client, path):
    set_email(ann, "ann@example.org")
    Mailbox.objects.create(player=ann, address=ann.email)
    assert [ask(path).status_code for ask in (client.get, client.post, client.put)] == [404, 404, 405]
    assert Mailbox.objects.filter(confirmed=False, stopped=False).exists()


def test_the_manifest_is_linked_and_its_icons_have_the_sizes_it_claims(client, db):
    assertContains(client.get("/"), '<link rel="manifest" href="/manifest.webmanifest">')
    answer = client.get("/manifest.webmanifest")
    assert answer["Content-Type"] == "application/manifest+json"
    assert {icon["sizes"] for icon in answer.json()["icons"]} == {"192x192", "512x512"}
    for icon in answer.json()["icons"]:
        picture = settings.BASE_DIR / "static" / icon["src"].removeprefix(static(""))
        assert icon["sizes"] == "{}x{}".format(*struct.unpack(">II", picture.read_bytes()[16:24]))


def test_the_worker_is_the_same_for_everyone_and_costs_nothing_to_check(client, ann, browser_of):
    first = client.get("/service-worker.js")
    assert browser_of(ann).get("/service-worker.js").content == first.content
    assert (first["Cache-Control"], first.cookies) == ("no-cache", {})
    assert client.get("/service-worker.js", headers={"If-None-Match": first["ETag"]}).status_code == 304


@pytest.mark.parametrize("path", ["/manifest.webmanifest", "/service-worker.js"])
def test_the_apps_files_are_only_read(client, db, path):
    assert client.post(path).status_code == 405


def test_a_panel_left_open_changes_only_what_was_changed_on_it(ann, browser_of, service):
    client = browser_of(ann)
    client.post("/notifications/", {"push": ["event", "challenge"]})
    path, hidden = form_on(client.get("/accounts/settings/"), "choose-notifications")
    offer = {"offer": "turn", "answer": "push", "subscription": service.device().json}
    client.post("/notifications/offer/", offer)
    client.post(path, {**hidden, "push": ["event"]})
    assert opted() == {("event", "push"), ("turn", "push"), ("reminder", "push")}
    assert Subscription.objects.exists()
    path, hidden = form_on(client.get("/accounts/settings/"), "choose-notifications")
    client.post(path, {**hidden, "push": ["challenge"]})
    assert (opted(), Subscription.objects.exists()) == ({("challenge", "push")}, False)


def test_a_site_with_no_mail_server_promises_no_link(ann, browser_of, settings):
    settings.EMAIL_DELIVERY_BACKEND = "django.core.mail.backends.console.EmailBackend"
    set_email(ann, "ann@example.org")
    page = browser_of(ann).post("/notifications/", {"mail": "turn"}, follow=True)
    assertContains(page, "no e-mail will reach you")
    assertNotContains(page, "we are sending")


def test_every_kinds_name_fits_its_column():
    """SQLite would store a longer one, but PostgreSQL refuses it."""
    assert max(map(len, KINDS)) <= OptIn._meta.get_field("kind").max_length
