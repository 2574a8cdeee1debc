"""Reading what a form sent, and saying what came of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.contrib import messages
from django.db.models import Model, QuerySet
from django.forms import BaseForm
from django.http import HttpRequest

from games.refusals import NotAllowed, Refused

Chosen = TypeVar("Chosen", bound=Model)

# For forms that a socket sends. The csrf_token tag then draws nothing, and static/web/forms.js adds one.
WITHOUT_A_REQUEST = {"csrf_token": "NOTPROVIDED"}


def chosen(request: HttpRequest, field: str, rows: QuerySet[Chosen], refusal: str) -> Chosen:
    """The row whose id a form sent."""
    sent = (request.POST or request.GET).get(field, "")
    if sent.isdecimal() and len(sent) < 19 and (row := rows.filter(pk=int(sent)).first()):
        return row
    raise Refused(refusal)


def check_unchanged(request: HttpRequest, now: str, refusal: str) -> None:
    """Refuse a stale form: its `shown` field holds the value that its page was rendered with."""
    if request.POST.get("shown", now) != now:
        raise Refused(refusal)


@contextmanager
def reporting(request: HttpRequest, success: str = "") -> Iterator[None]:
    """Show success or a refusal as a message on the next page. `NotAllowed` still gets its own page."""
    try:
        yield
    except NotAllowed:
        raise
    except Refused as error:
        messages.error(request, str(error))
    else:
        if success:
            messages.success(request, success)


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Turn a refusal into an error on the form."""
    try:
        yield
    except Refused as error:
        form.add_error(None, str(error))
