from datetime import timedelta
from html import unescape

import pytest
from aiosmtpd.controller import Controller

from durban_league.hosting import checklist, first_admin
from durban_league.hosting.models import Probe
from tests.support.browser import assert_accessible
from tests.support.processes import free_port
from tests.support.results import staff

TEST_MAIL = "/admin/test-mail/"


class MailServer:
    def __init__(self):
        self.refusal, self.received = None, []

    async def handle_DATA(self, server, session, envelope):
        if not self.refusal:
            self.received += envelope.rcpt_tos
        return self.refusal or "250 OK"


@pytest.fixture
def smtp(site, settings):
    settings.EMAIL_DELIVERY_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    controller = Controller(MailServer(), hostname="127.0.0.1", port=settings.EMAIL_PORT)
    controller.start()
    yield controller.handler
    controller.stop()


def test_it_is_calm_and_cheap_when_all_is_well(site, host, browser, django_assert_max_num_queries):
    page = browser(host).get("/admin/").text
    for said in ("All is well", "made just now", "Download it", "20.0\xa0GB is free", "Send a test message"):
        assert said in page
    with django_assert_max_num_queries(4):
        checklist.lines()


def test_trouble_comes_first_with_what_to_do(site, host, browser, settings):
    site.backup.time -= timedelta(days=3)
    settings.SITE_URL, settings.HOST_CONTACT = "http://testserver", ""
    Probe.objects.all().delete()
    page = browser(host).get("/admin/").text
    said = ["needs you", "3\xa0days ago", "not running", "no HTTPS", "Set DURBAN_HOST_CONTACT.", "is free"]
    assert sorted(said, key=page.index) == said


def test_only_superusers_see_it_or_send_the_test(smtp, browser, ann):
    moderator = staff("view_report")
    assert 'id="checklist"' not in browser(moderator).get("/admin/").text
    assert [browser(who).post(TEST_MAIL).status_code for who in (moderator, ann, None)] == [403, 302, 302]
    assert not smtp.received


def test_the_test_message_says_what_the_mail_server_did(smtp, host, browser):
    smtp.refusal = "554 <b>Spam</b>"
    page = browser(host).post(TEST_MAIL, follow=True).text
    assert "was not sent. The mail server refused the message (“554 &lt;b&gt;Spam" in page
    assert "A test message failed" in browser(host).get("/admin/").text
    smtp.refusal = None
    page = browser(host).post(TEST_MAIL, follow=True).text
    assert "took the test message for thandi@example.org" in page
    assert "All is well" in page
    assert smtp.received == [host.email]


@pytest.mark.parametrize(
    ("setting", "value", "said"),
    [
        ("EMAIL_PORT", None, "No answer came from 127.0.0.1"),
        ("EMAIL_USE_TLS", True, "could not agree on encryption"),
        ("DEFAULT_FROM_EMAIL", "a@b@c, d", "stray characters"),
        ("EMAIL_DELIVERY_BACKEND", "django.core.mail.backends.console.EmailBackend", "Nothing was sent"),
    ],
)
def test_a_wrong_setting_is_named(smtp, host, browser, settings, setting, value, said):
    setattr(settings, setting, value or free_port())
    assert said in unescape(browser(host).post(TEST_MAIL, follow=True).text)
    assert not smtp.received


def test_from_the_link_to_an_address_on_a_phone(new_page):
    link = first_admin.offer_link()
    page = new_page(viewport=(360, 640))
    referers = []
    page.on("request", lambda request: referers.append(request.headers.get("referer", "")))
    page.goto(link)
    assert_accessible(page)
    page.get_by_label("Name").fill("Thandi")
    page.get_by_label("Password").fill("eight of spades")
    page.get_by_role("button", name="Make the admin").click()
    page.wait_for_url("**/admin/")
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("link", name="Add your e-mail address").click()
    page.get_by_label("E-mail").wait_for()
    assert not [referer for referer in referers if "/setup/" in referer]


def test_a_backup_folder_on_the_data_disk_is_pointed_out(site, settings):
    settings.BACKUP_DIR = settings.DATA_DIR
    site.backup.path = settings.DATA_DIR / "backup"
    assert "same disk" in checklist.backup().advice
