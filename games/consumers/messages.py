"""Reading what a browser sends over its socket: a JSON object with an `action`."""

import json
from collections.abc import Collection
from typing import Any, TypeVar

from games.refusals import Refused

Value = TypeVar("Value")


def parse(text: str | None) -> dict[str, Any]:
    try:
        message = json.loads(text or "")
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Refused("A message must be a JSON object, sent as text.")
    return message


def field(message: dict[str, Any], name: str, kind: type[Value]) -> Value:
    value = message.get(name)
    if type(value) is not kind:
        raise Refused(f"That message needs “{name}” as {'text' if kind is str else 'a whole number'}.")
    return value


def one_of(message: dict[str, Any], name: str, allowed: Collection[str]) -> str:
    value = field(message, name, str)
    if value not in allowed:
        raise Refused(f"“{name}” must be one of: {', '.join(allowed)}.")
    return value
