"""Marks views that hash a password or read a player's whole history. They run in a separate thread pool, so
that a rush of them does not block other pages. Also marks those that take a file."""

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


def takes_a_file(view: ViewFunction) -> ViewFunction:
    """The server lets a larger body through to it."""
    view.takes_a_file = True  # type: ignore[attr-defined]
    return view


def is_heavy(request: HttpRequest) -> bool:
    return request.method in getattr(_view(request.path_info), "heavy_methods", ())


def file_expected(path: str) -> bool:
    return hasattr(_view(path), "takes_a_file")


def _view(path: str) -> object:
    try:
        return resolve(path).func
    except Resolver404:
        return None
