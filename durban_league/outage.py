import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from common.middleware import POLICY


def back_soon() -> HttpResponse:
    # Without the request: asking who the visitor is would need the database.
    headers = {"Retry-After": "5", "Content-Security-Policy": POLICY}
    return HttpResponse(render_to_string("503.html"), status=503, headers=headers)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this for whatever a view or a middleware raises. A database outage gets a 503."""
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        return back_soon()
    return defaults.server_error(request)
