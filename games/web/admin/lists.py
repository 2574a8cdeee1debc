"""Admin lists that cost the same however many rows their table has."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Any

from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.spelling import LONGEST_TYPED
from games.engine import PRESETS

PAGES_AHEAD = 10


class AtLeast(int):
    """A count that was cut short. The admin's templates print it as "250+"."""

    def __str__(self) -> str:
        return f"{int(self)}+"


class LookAhead(Paginator[Any]):
    """Counts only as far as a few pages past the one asked for."""

    def __init__(self, rows: QuerySet[Any], per_page: int, page: int) -> None:
        super().__init__(rows, per_page)
        self.rows = rows
        self.most = (page - 1 + PAGES_AHEAD) * per_page

    @cached_property
    def count(self) -> int:
        found = self.rows.order_by().values("pk")[: self.most + 1].count()
        return AtLeast(self.most) if found > self.most else found


class QuickList(admin.ModelAdmin[Any]):
    change_form_template = "admin/with_buttons.html"
    list_per_page = 25
    ordering = ["-pk"]
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def buttons(self, request: HttpRequest, row: Any) -> dict[str, str]:
        """The actions to offer on a row's own page, with their labels."""
        return {}

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        if row := context["original"]:
            allowed = self.get_actions(request)
            context["buttons"] = {
                name: label for name, label in self.buttons(request, row).items() if name in allowed
            }
        return super().render_change_form(request, context, *args, **kwargs)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if len(request.GET.get("q", "")) > LONGEST_TYPED:
            self.message_user(request, f"A search has at most {LONGEST_TYPED} characters.", messages.ERROR)
            return redirect(request.path)
        return super().changelist_view(request, extra_context)

    def get_paginator(
        self, request: HttpRequest, queryset: QuerySet[Any], per_page: int, *args: Any, **kwargs: Any
    ) -> Paginator[Any]:
        asked = request.GET.get("p", "")
        return LookAhead(
            queryset, per_page, max(int(asked), 1) if asked.isdecimal() and len(asked) < 8 else 1
        )

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Only the list's own filters. Django allows any column, so `seed__startswith` would leak a seed."""
        return any(
            lookup.split("__")[0] == getattr(kind, "parameter_name", kind) for kind in self.list_filter
        )


def choice_filter(name: str, choices: dict[str, Q], usual: str = "") -> type[admin.SimpleListFilter]:
    """A list filter with these labels and conditions. With a `usual` choice, there is no "All"."""

    class Filter(admin.SimpleListFilter):
        title = parameter_name = name

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            return [(label, label.capitalize()) for label in choices]

        def value(self) -> str | None:
            return super().value() or usual or None

        def choices(self, changelist: Any) -> Iterator[Any]:
            return islice(super().choices(changelist), bool(usual), None)

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            return queryset.filter(choices.get(self.value() or "", Q()))

    return Filter


PRESET_FILTER = choice_filter("preset", {preset: Q(options__preset=preset) for preset in PRESETS})
