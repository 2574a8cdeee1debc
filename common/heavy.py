"""Marks views that hash a password or read a player's whole history. They run in a separate thread pool, so
that a rush of them does not block other pages."""

from collections.abc import Callable
from typing import TypeVar

from django.http import HttpRequest
from django.urls import Resolver404, resolve

ViewFunction = TypeVar("ViewFunction", bound=Callable[..., object])


def heavy(*methods: str) -> Callable[[ViewFunction], ViewFunction]:
    def mark(view: ViewFunction) -> ViewFunction:
        view.heavy_methods = methods  # type: ignore[attr-defined]
        return view

    return mark


def is_heavy(request: HttpRequest) -> bool:
    try:
        return request.method in getattr(resolve(request.path_info).func, "heavy_methods", ())
    except Resolver404:
        return False
