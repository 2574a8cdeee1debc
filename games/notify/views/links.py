"""The links in an e-mail. They need no log-in, and a GET changes nothing, because mail scanners follow them.

The key in the address is the proof, so there is no CSRF token: a mail program's own button has none to send.
"""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt

from games.notify import mail
from games.web.views import fresh_form_page


@csrf_exempt
@fresh_form_page
def confirm(request: HttpRequest, key: str) -> HttpResponse:
    mailbox = mail.mailboxes().filter(key=key).first()
    if not (mailbox and (mailbox.confirmed or mail.can_confirm(mailbox))):
        return render(request, "notify/confirm.html", status=404)
    if request.method == "POST":
        mailbox.confirmed, mailbox.stopped = True, False
        mail.mailboxes().filter(key=key).update(confirmed=True, stopped=False)
    return render(request, "notify/confirm.html", {"mailbox": mailbox})


@csrf_exempt
@fresh_form_page
def stop(request: HttpRequest, key: str) -> HttpResponse:
    """A POST is answered with the page itself: RFC 8058 forbids a redirect."""
    found = mail.mailboxes().filter(key=key)
    if request.method == "POST":
        found.update(stopped="undo" not in request.POST)
    mailbox = found.first()
    return render(request, "notify/stop.html", {"mailbox": mailbox}, status=200 if mailbox else 404)
