"""A form that is sent twice takes effect once, and both sends get the same answer.

A view does nothing for this but answer a change with a redirect or, to htmx, with a 2xx. Any other answer
below 500 is taken to have changed nothing, and is not kept. After a server error or no answer at all, nobody
knows whether the change was made, so a repeat is not run. docs/architecture.md has the whole scheme.
"""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from hashlib import sha256

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from accounts.cookies import resume_session
from accounts.models import Submission
from common.middleware import Responder

KEPT = timedelta(minutes=10)
# A submission that has had no answer for this long lost its worker.
ABANDONED_AFTER = timedelta(seconds=20)
# An unanswered one must outlast the outage that cut it short.
UNANSWERED_KEPT = timedelta(hours=23)
INTERRUPTED = 500
POLL_SECONDS = 0.05
TOKEN_FIELD, KEY_FIELD, KEY_HEADER = "csrfmiddlewaretoken", "submit_key", "Submit-Key"


def answer_once(get_response: Responder) -> Responder:
    """Middleware. It wraps the session middleware, so that the stored response has all its cookies."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not (secret := request.COOKIES.get(settings.BROWSER_COOKIE_NAME)):
            return get_response(request)
        browser = _digest(secret)
        if request.method == "POST" and (form := _idempotency_key(request)):
            return _submit(request, get_response, browser, _digest(form))
        if "text/html" in request.headers.get("Accept", ""):
            _resume_lost_guest(request, browser)
        sent_with = _session_cookie(request)
        response = get_response(request)
        _keep_new_login_cookie(response, browser, sent_with)
        return response

    return middleware


def forget_old_submissions() -> None:
    Submission.objects.filter(at__lt=_ago(KEPT)).exclude(status=None, at__gt=_ago(UNANSWERED_KEPT)).delete()


def _idempotency_key(request: HttpRequest) -> str:
    """Differs each time that a form is rendered. Empty for a request that is safe to repeat: a poll."""
    if KEY_HEADER in request.headers:
        return request.headers[KEY_HEADER]
    # Django masks the token afresh for each page. An unmasked one is the same on them all.
    token = request.POST.get(TOKEN_FIELD, "")
    return request.POST.get(KEY_FIELD) or (token if len(token) == CSRF_TOKEN_LENGTH else "")


def _submit(request: HttpRequest, get_response: Responder, browser: str, form: str) -> HttpResponse:
    fields = sorted(item for item in request.POST.lists() if item[0] not in (TOKEN_FIELD, KEY_FIELD))
    asked = _digest(
        json.dumps([request.get_full_path(), bool(HtmxDetails(request)), fields, *_files(request)])
    )
    sent_with = _session_cookie(request)
    submission = Submission(browser=browser, form=form, asked=asked, session_before=sent_with)
    _lock_browser(submission)
    # Only the form's last answer: choosing A, then B, then A again is no repeat.
    last = _answered(browser).filter(form=form).last()
    if last and last.asked == asked and (response := _answer_again(request, last)):
        submission.delete()
        return response
    _resume_lost_guest(request, browser)
    response = get_response(request)
    cookie = response.cookies.get(settings.SESSION_COOKIE_NAME)
    submission.session_after = cookie.value if cookie else sent_with
    submission.made_guest = getattr(request, "made_guest", False)
    if submission.made_guest or _may_have_changed(request, response):
        submission.keep(response)
    else:
        submission.delete()
    return response


def _files(request: HttpRequest) -> Iterator[str]:
    """By content: a corrected file has the same name, and often the same size."""
    for _, files in request.FILES.lists():
        for file in files:
            yield sha256(file.read()).hexdigest()
            file.seek(0)


def _lock_browser(submission: Submission) -> None:
    """Wait until no worker is answering this browser. The unanswered row is the lock."""
    running = Submission.objects.filter(browser=submission.browser, status=None)
    while True:
        if (ahead := running.first()) is None:
            with suppress(IntegrityError), transaction.atomic():
                submission.save()
                return
        elif ahead.at < _ago(ABANDONED_AFTER):
            running.filter(pk=ahead.pk).update(
                status=INTERRUPTED, at=timezone.now(), session_after=ahead.session_before
            )
        else:
            time.sleep(POLL_SECONDS)


def _answer_again(request: HttpRequest, last: Submission) -> HttpResponse | None:
    """None if the form is to be run after all."""
    if (last.status or 0) >= INTERRUPTED:
        notice = reverse("interrupted", query={"next": request.headers.get("Referer", "")})
        return HttpResponseClientRedirect(notice) if HtmxDetails(request) else HttpResponseRedirect(notice)
    return last.answer() if _same_login(last, _session_cookie(request)) else None


def _may_have_changed(request: HttpRequest, response: HttpResponse) -> bool:
    status = response.status_code
    return 300 <= status < 400 or status >= INTERRUPTED or (status < 300 and bool(HtmxDetails(request)))


def _same_login(last: Submission, session_key: str) -> bool:
    """False once the browser has logged out, or in as someone else."""
    if session_key not in ("", last.session_before, last.session_after):
        return False
    return not last.session_after or SessionStore().exists(last.session_after)


def _resume_lost_guest(request: HttpRequest, browser: str) -> None:
    """If the answer that made this browser a guest never arrived, log it in as that guest."""
    if not _session_cookie(request):
        made = _answered(browser).filter(made_guest=True).last()
        if made:
            resume_session(request, made.session_after)


def _keep_new_login_cookie(response: HttpResponse, browser: str, sent_with: str) -> None:
    """Avoid a race: if a form has just replaced the session, a response that renews or deletes the old
    cookie could arrive after the form's, and overwrite the new one."""
    cookie = response.cookies.get(settings.SESSION_COOKIE_NAME)
    replacing = Submission.objects.filter(browser=browser, session_before=sent_with)
    if cookie and cookie.value in ("", sent_with) and replacing.exclude(session_after=sent_with).exists():
        del response.cookies[settings.SESSION_COOKIE_NAME]


def _answered(browser: str) -> QuerySet[Submission]:
    return Submission.objects.filter(browser=browser, at__gte=_ago(KEPT)).exclude(status=None)


def _session_cookie(request: HttpRequest) -> str:
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    return key if len(key) <= Submission.SESSION_KEY_LENGTH and key.isalnum() else ""


def _digest(text: str) -> str:
    return salted_hmac("accounts.repeats", text, algorithm="sha256").hexdigest()


def _ago(age: timedelta) -> datetime:
    return timezone.now() - age
