"""Logs one line for each event, with no token, room code or hidden card in it."""

import logging
import re
import traceback
from pathlib import Path

from django.http import HttpRequest
from django.urls import Resolver404, resolve
from django.utils.encoding import force_str

OURS = {"accounts", "common", "durban_league", "games"}
# How Daphne describes a connection.
DAPHNE_PATH = re.compile(r" (path|uri)=\S+")


def route(path: str) -> str:
    """The path's pattern, not the path: room codes, match ids and tokens all travel in paths."""
    try:
        return "/" + resolve(path).route.removeprefix("^").removesuffix("$")
    except Resolver404:
        first, _, rest = path.lstrip("/").partition("/")
        return f"/{first[:30]}/..." if rest else f"/{first[:30]}"


def summary(error: BaseException, quote: bool = True) -> str:
    # Only the first line: a database goes on to quote the failing row.
    message = str(error).partition("\n")[0][:200]
    # Where it was raised, then its callers in our own code.
    stack = traceback.extract_tb(error.__traceback__)[::-1]
    frames = stack[:1] + [frame for frame in stack[1:] if OURS & set(Path(frame.filename).parts[-4:-1])]
    where = " < ".join(f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno}" for frame in frames)
    what = f"{type(error).__name__}: {message}" if quote else type(error).__name__
    return f"{what} at {where}" if where else what


def printable(message: str) -> str:
    """A visitor's text could otherwise forge a log line, or send escape codes to the host's terminal."""
    return "".join(one if one.isprintable() else ascii(one)[1:-1] for one in " ".join(message.split()))


class OneLine(logging.Formatter):
    def __init__(self, tracebacks: bool = False) -> None:
        super().__init__()
        self.tracebacks = tracebacks

    def format(self, record: logging.LogRecord) -> str:
        message = DAPHNE_PATH.sub("", record.getMessage())
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest):
            # Django logs the path with its escapes.
            escaped = force_str(request.path.encode("unicode_escape"))
            message = message.replace(escaped, route(request.path))
        error = record.exc_info[1] if record.exc_info else None
        if error:
            message = f"{message.removesuffix(str(error)).strip().removesuffix(':')}: {summary(error)}"
        time = self.formatTime(record, "%Y-%m-%dT%H:%M:%S%z")
        line = f"{time} {record.levelname} {record.name}[{record.process}] {printable(message)}"
        if error and self.tracebacks:
            return "".join([line, "\n", *traceback.format_exception(error)]).rstrip()
        return line
