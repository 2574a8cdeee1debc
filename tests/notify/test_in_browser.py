"""Turning push on, the reasons why not, the offline page, and the way out of e-mail."""

import pytest
from playwright.sync_api import expect

from accounts.emails import set_email
from games import rooms
from games.models.time_control import DAY
from games.notify import push
from games.notify.models import Mailbox, OptIn, Subscription
from tests.factories import make_guest, make_room
from tests.support.browser import assert_accessible
from tests.support.push import PushService, allow_push, deliver

WORKER = {"service_workers": "allow"}
STORED = """async () => {
    const cache = await caches.open((await caches.keys())[0]);
    return (await cache.keys()).map(({ url }) => url.split("/").pop());
}"""
IN_CHARGE = "() => navigator.serviceWorker.controller"


def test_settings_turns_push_on_and_the_worker_shows_what_comes(new_page, server, tmp_path):
    page = new_page(timezone_id="UTC", **WORKER)
    with PushService(tmp_path) as service:
        device = service.device()
    allow_push(page, device)
    page.goto("/accounts/settings/")
    page.locator("#notifications summary").click()
    page.get_by_label("Push: Your turn in a slow game").check()
    expect(page.get_by_label("Push to this browser")).to_be_checked()
    page.get_by_role("button", name="Update notifications").click()
    expect(page.get_by_text("Your notifications are updated.")).to_be_visible()
    assert Subscription.objects.get().endpoint == device.subscription["endpoint"]
    assert page.evaluate("localStorage.subscribedWith") == push.public_key()
    assert OptIn.objects.get().kind == "turn"
    assert_accessible(page)

    message = {
        "title": "Your turn",
        "body": "Move by {time}.",
        "path": "/t/ABC/",
        "time": "2030-01-05T17:00Z",
    }
    assert deliver(page.context, message) == ("Your turn", "Move by Sat 17:00.", f"{server.url}/t/ABC/")


@pytest.mark.parametrize(
    ("browser", "reason"),
    [
        ("Object.defineProperty(window, 'isSecureContext', {value: false})", "only over HTTPS"),
        ("delete window.PushManager; navigator.standalone = false", "only from the Home Screen"),
        ("delete window.PushManager", "has no push"),
        ("Object.defineProperty(Notification, 'permission', {value: 'denied'})", "blocks notifications"),
    ],
)
def test_where_push_cannot_work_settings_says_why_and_still_saves(new_page, browser, reason):
    page = new_page(has_touch=True)
    page.add_init_script(browser)
    page.goto("/accounts/settings/")
    page.locator("#notifications summary").click()
    expect(page.locator("[data-why-not]:visible")).to_contain_text(reason)
    expect(page.get_by_label("Push to this browser")).to_be_disabled()
    page.get_by_label("Push: A challenge").check()
    page.get_by_role("button", name="Update notifications").click()
    expect(page.get_by_text("No browser takes your pushes yet.")).to_be_visible()


def test_an_offer_says_what_went_wrong_and_can_be_taken_again(new_page, ann, ben):
    room = make_room(ann, timer=DAY, size=4)
    page = new_page(player=ann, **WORKER)
    page.add_init_script("""
        Object.defineProperty(Notification, "permission", { get: () => window.permission ?? "default" });
        Notification.requestPermission = async () => window.answer;
        PushManager.prototype.subscribe = () => Promise.reject(new DOMException("", "AbortError"));
    """)
    why_not, button = page.locator("[data-why-not]:visible"), page.get_by_role("button", name="Notify me")
    page.context.route("**/push.js", lambda route: route.fulfill(content_type="text/javascript"))
    page.goto(room.get_absolute_url())
    expect(button).to_be_disabled()
    page.context.unroute("**/push.js")
    page.reload()
    for answer, reason in [("default", "needs your permission"), ("granted", "could not reach")]:
        page.evaluate("answer => { window.answer = answer }", answer)
        button.click()
        expect(why_not).to_contain_text(reason)
    assert not OptIn.objects.exists()

    # The room is drawn afresh when somebody arrives.
    rooms.join(room, make_guest("Zoe"))
    expect(page.locator("#seat-list")).to_contain_text("Zoe")
    expect(button).to_be_enabled()
    page.evaluate("window.permission = 'denied'")
    rooms.join(room, ben)
    expect(page.locator("#seat-list")).to_contain_text("Ben")
    expect(button).to_be_hidden()


def test_offline_shows_our_page_and_never_one_seen_before(new_page, ann):
    page = new_page(player=ann, **WORKER)
    page.goto("/")
    page.wait_for_function(IN_CHARGE)
    page.goto("/accounts/settings/")
    page.context.set_offline(True)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("You’re offline")
    expect(page.get_by_role("link", name="Try again")).to_have_css("background-color", "rgb(243, 193, 90)")
    assert "Ann" not in page.content()
    assert sorted(page.evaluate(STORED)) == ["base.css", "controls.css", "logo.svg", "tokens.css"]
    assert_accessible(page)

    page.context.set_offline(False)
    page.get_by_role("link", name="Try again").click()
    expect(page.get_by_role("heading", name="Settings")).to_be_visible()


@pytest.mark.parametrize(
    "browser",
    [
        "",
        "Object.defineProperty(navigator, 'onLine', {value: true});"
        "Object.defineProperty(window, 'isSecureContext', {value: false})",
    ],
    ids=["known to be offline", "plain HTTP"],
)
def test_a_form_sent_offline_stays_on_its_page_with_no_worker(new_page, browser):
    page = new_page()
    page.add_init_script(browser)
    page.goto("/")
    page.context.set_offline(True)
    page.get_by_role("button", name="Play now").click()
    expect(page.get_by_role("dialog", name="You’re offline")).to_be_visible()
    assert_accessible(page)
    page.context.set_offline(False)
    page.get_by_role("button", name="OK").click()
    page.get_by_role("button", name="Play now").click()
    page.wait_for_url("**/t/*/")


def test_a_form_sent_over_a_dead_link_gets_the_workers_page_and_a_way_back(new_page):
    page = new_page(**WORKER)
    page.add_init_script("Object.defineProperty(navigator, 'onLine', {value: true})")
    page.goto("/")
    page.wait_for_function(IN_CHARGE)
    page.context.set_offline(True)
    page.get_by_role("button", name="Play now").click()
    expect(page.get_by_role("heading")).to_have_text("You’re offline")
    page.context.set_offline(False)
    page.get_by_role("link", name="Try again").click()
    page.get_by_role("button", name="Play now").click()
    page.wait_for_url("**/t/*/")


def test_the_worker_reports_a_subscription_that_the_browser_replaced(new_page, ann, tmp_path):
    page = new_page(player=ann, **WORKER)
    with PushService(tmp_path) as service:
        old, new = service.device(), service.device()
    allow_push(page, old)
    page.goto("/accounts/settings/")
    page.locator("#notifications summary").click()
    page.get_by_label("Push: Your turn in a slow game").check()
    page.get_by_role("button", name="Update notifications").click()
    expect(page.get_by_text("Your notifications are updated.")).to_be_visible()
    page.wait_for_function(IN_CHARGE)
    page.context.service_workers[-1].evaluate(
        """(subscription) => new Promise((waitUntil) => {
            PushManager.prototype.subscribe = async () => subscription;
            dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil }));
        })""",
        new.subscription,
    )
    assert Subscription.objects.get().endpoint == new.subscription["endpoint"]


def test_a_guest_goes_along_to_a_home_screen_that_has_its_own_cookies(new_page):
    safari, app = new_page(player=make_guest("Thandi")), new_page()
    safari.goto("/accounts/settings/")
    safari.locator("#notifications summary").click()
    safari.get_by_role("link", name="Put it on an iPhone’s Home Screen").click()
    link = safari.get_by_label("Your link").input_value()
    app.add_init_script("navigator.standalone = true")
    app.goto("/")
    app.get_by_role("link", name="Bring your guest").click()
    for pasted in (link[:-9], f" {link} "):
        app.get_by_label("The link from Safari").fill(pasted)
        assert_accessible(app)
        app.get_by_role("button", name="Bring my guest").click()
    expect(app.get_by_role("main")).to_contain_text("Thandi")
    app.get_by_role("button", name="Go on as me").click()
    expect(app.locator("#alerts")).to_have_attribute("data-player", "")
    expect(app.get_by_role("link", name="Bring your guest")).to_have_count(0)
    assert "run out" in safari.request.get(link).text()


def test_the_link_in_a_mail_stops_it_only_with_a_tap_and_another_undoes_that(new_page, ann):
    set_email(ann, "ann@example.org")
    mailbox = Mailbox.objects.create(player=ann, address=ann.email, confirmed=True)
    page = new_page()
    page.goto(f"/notifications/stop/{mailbox.key}/", wait_until="networkidle")
    assert not Mailbox.objects.get().stopped
    page.get_by_role("button", name="Stop the e-mails").click()
    expect(page.get_by_role("heading")).to_have_text("E-mails stopped")
    assert Mailbox.objects.get().stopped
    assert_accessible(page)
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("heading")).to_have_text("E-mails are back on")
    assert not Mailbox.objects.get().stopped
