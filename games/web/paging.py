"""Tabs and page numbers for long lists."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar

from django.http import Http404, HttpRequest
from django.utils.http import urlencode

LAST_PAGE = 100_000
Row = TypeVar("Row")


class Tab(NamedTuple):
    label: str
    url: str
    current: bool


class Listing:
    """The tabs and the page that a request asks for. `choices` maps each parameter's values to labels."""

    def __init__(self, request: HttpRequest, choices: Mapping[str, Mapping[str, str]], size: int) -> None:
        self.choices, self.size = choices, size
        self.shown = {}
        for name, labels in choices.items():
            value = request.GET.get(name, "").strip().lower()
            # An unknown value shows the first tab, which the page marks as the current one.
            self.shown[name] = value if value in labels else next(iter(labels))
        text = request.GET.get("page", "").strip() or "1"
        if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= LAST_PAGE):
            raise Http404(f"Pages are numbered from 1 to {LAST_PAGE}.")
        self.number = int(text)
        self.skip = (self.number - 1) * size
        # One row too many is fetched, which tells whether there is a next page without a COUNT.
        self.window = slice(self.skip, self.skip + size + 1)
        self.more = False

    def trim(self, fetched: Iterable[Row]) -> list[Row]:
        """The page's rows, out of those fetched for `window`. It sets `more`."""
        rows = list(fetched)
        self.more = len(rows) > self.size
        return rows[: self.size]

    def tabs(self) -> dict[str, list[Tab]]:
        return {
            name: [
                Tab(label, self._url(**{name: value}), value == self.shown[name])
                for value, label in labels.items()
            ]
            for name, labels in self.choices.items()
        }

    def previous(self) -> str:
        return self._url(page=str(self.number - 1))

    def next(self) -> str:
        return self._url(page=str(self.number + 1))

    def _url(self, **changes: str) -> str:
        return "?" + urlencode({name: value for name, value in (self.shown | changes).items() if value})
