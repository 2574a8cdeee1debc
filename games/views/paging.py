"""Query strings of the list pages. A page is fetched one row too long, so nothing is ever counted."""

from collections.abc import Collection
from dataclasses import dataclass

from django.http import Http404, HttpRequest

LAST_PAGE = 100_000


@dataclass(frozen=True)
class Page:
    number: int
    size: int

    @classmethod
    def asked(cls, request: HttpRequest, size: int) -> "Page":
        text = request.GET.get("page", "").strip() or "1"
        if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= LAST_PAGE):
            raise Http404(f"Pages are numbered from 1 to {LAST_PAGE}.")
        return cls(int(text), size)

    @property
    def skip(self) -> int:
        return (self.number - 1) * self.size


def choice(request: HttpRequest, name: str, allowed: Collection[str], default: str) -> str:
    """A tab's value. An unknown one shows the default tab, which the page marks as the current one."""
    value = request.GET.get(name, "").strip().lower()
    return value if value in allowed else default
