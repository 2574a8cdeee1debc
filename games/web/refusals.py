"""How a refusal reaches the visitor."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.limits import TooOften
from games.refusals import NotAllowed, Refused

ViewFunction = Callable[..., HttpResponse]


def explains_refusals(view: ViewFunction) -> ViewFunction:
    """Answer a refusal that the view does not show itself with a page that says why."""

    @wraps(view)
    def explaining(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except TooOften as error:
            response = render(request, "web/refused.html", {"reason": error}, status=429)
            response["Retry-After"] = error.retry_after
            return response
        except Refused as error:
            status = 403 if isinstance(error, NotAllowed) else 409
            return render(request, "web/refused.html", {"reason": error, **kwargs}, status=status)

    return explaining
