"""Confirming an address, what is sent there, and the way out."""

import re
from smtplib import SMTPAuthenticationError, SMTPDataError, SMTPException, SMTPRecipientsRefused
from unittest.mock import patch

import pytest
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains

from accounts.emails import set_email
from common.jobs import GiveUp
from common.jobs.mail import send
from games.models import Note
from games.notify import mail
from games.notify.models import Mailbox
from games.players.bans import ban
from games.players.deletion import delete_account
from games.players.export import export
from tests.support.jobs import run_jobs

ADDRESS = "ann@example.org"


def link(letter, to):
    return re.search(rf"http://\S+/{to}/\S+", letter.body)[0]


@pytest.fixture
def stranger():
    """Somebody who is not logged in and has no CSRF token, like a mail program."""
    return Client(enforce_csrf_checks=True)


@pytest.fixture
def asked(ann, browser_of, mailoutbox):
    """The e-mail that asks Ann to confirm."""
    set_email(ann, ADDRESS)
    browser_of(ann).post("/notifications/", {"mail": "event"})
    return mailoutbox.pop()


@pytest.fixture
def confirmed(asked, stranger):
    assertContains(stranger.post(link(asked, "confirm")), "Address confirmed")


def test_nothing_goes_to_an_address_until_its_owner_confirms(ann, asked, stranger, news, mailoutbox):
    assertContains(stranger.get(link(asked, "confirm")), "Confirm my address")
    news.tell("After a scanner’s visit", ann)
    stranger.post(link(asked, "confirm"))
    news.tell("Friday", ann)
    [letter] = mailoutbox
    assert (letter.to, letter.subject) == ([ADDRESS], "Friday")
    assert re.search(
        r"It starts at \w+ \d\d \w+, \d\d:\d\d SAST\.\n\nhttp://testserver/events/friday/", letter.body
    )


def test_a_confirmation_link_runs_out(asked, stranger):
    Mailbox.objects.update(asked_at=timezone.now() - mail.CONFIRM_WITHIN)
    assertContains(stranger.post(link(asked, "confirm")), "run out", status_code=404)
    assert not Mailbox.objects.get().confirmed


@pytest.mark.parametrize("addresses", [["new@example.org"], [""], ["new@example.org", ADDRESS]])
def test_changing_the_address_ends_the_confirmation(
    ann, asked, confirmed, stranger, news, mailoutbox, addresses
):
    for address in addresses:
        set_email(ann, address)
    assert stranger.post(link(asked, "confirm")).status_code == 404
    news.tell("Friday", ann)
    assert mailoutbox == []


def test_saving_the_same_address_does_not(ann, confirmed, news, mailoutbox):
    set_email(ann, ADDRESS)
    news.tell("Friday", ann)
    assert len(mailoutbox) == 1


def test_every_mail_has_a_way_out_that_a_scanner_does_not_take(
    ann, asked, confirmed, stranger, news, mailoutbox
):
    news.tell("One", ann)
    way_out = link(mailoutbox[0], "stop")
    for letter in (asked, mailoutbox[0]):
        assert letter.message()["List-Unsubscribe"] == f"<{link(letter, 'stop')}>"
        assert letter.message()["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    stranger.get(way_out)
    news.tell("Two", ann)
    assertContains(stranger.post(way_out, {"List-Unsubscribe": "One-Click"}), "E-mails stopped")
    news.tell("Three", ann)
    assertContains(stranger.post(way_out, {"undo": ""}), "back on")
    news.tell("Four", ann)
    assert [letter.subject for letter in mailoutbox] == ["One", "Two", "Four"]


def test_the_way_out_stays_one_plain_line_on_the_wire(ann, confirmed, news, mailoutbox, settings):
    settings.SITE_URL = "https://cards.a-rather-long-name.example.org"
    news.tell("Friday", ann)
    wire = mailoutbox[0].message().as_bytes().decode()
    assert re.search(rf"List-Unsubscribe:\s+<{settings.SITE_URL}/notifications/stop/\w+/>\n", wire)


def test_settings_starts_stopped_mail_again(ann, asked, confirmed, stranger, browser_of, news, mailoutbox):
    stranger.post(link(asked, "stop"))
    client = browser_of(ann)
    assertContains(client.get("/accounts/settings/"), "Start them again")
    client.post("/notifications/mail/")
    news.tell("Friday", ann)
    assert [letter.subject for letter in mailoutbox] == ["Friday"]


def test_someone_whose_address_was_borrowed_can_stop_the_asking(ann, asked, stranger, browser_of, mailoutbox):
    stranger.post(link(asked, "stop"))
    assertContains(browser_of(ann).post("/notifications/mail/", follow=True), "has stopped our e-mails")
    assert mailoutbox == []


def test_an_address_gets_only_so_many_links_whoever_asks(ann, ben, asked, browser_of, mailoutbox):
    set_email(ann, "")
    set_email(ben, ADDRESS)
    for _ in range(mail.CONFIRMATIONS.most):
        page = browser_of(ben).post("/notifications/mail/", follow=True)
    assertContains(page, "enough confirmation links")
    assert len(mailoutbox) == mail.CONFIRMATIONS.most - 1


def test_a_mail_that_failed_is_sent_once_when_the_server_is_back(ann, confirmed, news, mailoutbox):
    down = patch("django.core.mail.backends.locmem.EmailBackend.send_messages", side_effect=SMTPException)
    with down, pytest.raises(SMTPException):
        news.tell("Friday", ann)
    run_jobs()
    news.tell("Friday", ann)
    assert len(mailoutbox) == 1


def answering(error):
    return patch("django.core.mail.backends.locmem.EmailBackend.send_messages", side_effect=error)


@pytest.mark.parametrize(
    ("error", "said", "still_confirmed"),
    [
        (SMTPRecipientsRefused({ADDRESS: (550, b"5.1.1 No such user")}), "address fails", False),
        (SMTPRecipientsRefused({ADDRESS: (550, b"5.7.1 Relaying denied")}), "was refused", True),
        (SMTPDataError(554, b"Spam"), "was refused", True),
    ],
)
def test_a_final_refusal_is_not_tried_again_and_the_player_is_told(
    ann, confirmed, news, error, said, still_confirmed
):
    with answering(error):
        with pytest.raises(GiveUp):
            news.tell("Friday", ann)
        with pytest.raises(GiveUp):
            send.call(subject="Reset your password", to=[ADDRESS])
    assert said in Note.objects.get(player=ann).text
    assert Mailbox.objects.get().confirmed == still_confirmed


@pytest.mark.parametrize(
    "error", [SMTPRecipientsRefused({ADDRESS: (450, b"Greylisted")}), SMTPAuthenticationError(535, b"No")]
)
def test_a_refusal_that_may_pass_is_tried_again(ann, confirmed, news, error, mailoutbox):
    with answering(error), pytest.raises(type(error)):
        news.tell("Friday", ann)
    run_jobs()
    assert (len(mailoutbox), Note.objects.count()) == (1, 0)


def test_a_title_stays_text(ann, confirmed, news, mailoutbox):
    news.tell("Tom & <Jo>\nBcc: x@example.org {time}", ann)
    assert mailoutbox[0].subject == "Tom & <Jo> Bcc: x@example.org {time}"
    assert "Tom & <Jo>" in mailoutbox[0].body


@pytest.mark.parametrize("end", [ban, delete_account])
def test_a_ban_or_a_deletion_ends_the_mail(ann, confirmed, news, mailoutbox, end):
    news.tell("Friday", ann, run=False)
    end(ann)
    run_jobs()
    assert mailoutbox == []
    assert Mailbox.objects.exists() == (end is ban)


def test_the_export_has_the_address_but_not_its_key(ann, asked):
    told = export(ann)["notifications"]
    assert told["email"]["address"] == ADDRESS
    assert Mailbox.objects.get().key not in str(told)
