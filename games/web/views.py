"""The decorators that make a function a view: which methods it takes, its caching, and refusals."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, Self

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_http_methods

from accounts.limits import TooOften
from games.refusals import NotAllowed, Refused

ViewFunction = Callable[..., HttpResponse]
ErrorHandler = Callable[[HttpRequest, Exception], HttpResponse | None]


@dataclass(frozen=True)
class ViewDecorator:
    methods: list[str]
    # Whether the browser's Back button must fetch the page again.
    fresh: bool = False
    handler: ErrorHandler = lambda request, error: None

    def on_error(self, handler: ErrorHandler) -> Self:
        """The handler sees a refusal or a 404 first. If it returns None, the usual page is shown."""
        return replace(self, handler=handler)

    def __call__(self, view: ViewFunction) -> ViewFunction:
        @require_http_methods(self.methods)
        @wraps(view)
        def respond(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            try:
                response = view(request, **kwargs)
            except (Refused, TooOften, Http404) as error:
                response = self.handler(request, error) or _refusal_page(request, error, kwargs)
            if self.fresh:
                add_never_cache_headers(response)
            response.setdefault("Cache-Control", "private, no-cache")
            return response

        return respond


page = ViewDecorator(["GET", "HEAD"])
form_page = ViewDecorator(["GET", "HEAD", "POST"])
action = ViewDecorator(["POST"])
fresh_page = replace(page, fresh=True)
fresh_form_page = replace(form_page, fresh=True)


def _refusal_page(request: HttpRequest, error: Exception, url_kwargs: dict[str, Any]) -> HttpResponse:
    if isinstance(error, TooOften):
        response = render(request, "web/refused.html", {"reason": error}, status=429)
        response["Retry-After"] = error.retry_after
        return response
    if isinstance(error, Refused):
        status = 403 if isinstance(error, NotAllowed) else 409
        return render(request, "web/refused.html", {"reason": error, **url_kwargs}, status=status)
    raise error
