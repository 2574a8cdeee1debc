"""Runs Django's views on a few threads, so that they do not hold up the sockets on the event loop."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from asgiref.sync import sync_to_async
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.http.multipartparser import MultiPartParserError

from common.heavy import file_expected, is_heavy
from durban_league import health, outage
from durban_league.server.limits import BODY_BYTES, MULTIPART_BYTES, UPLOAD_BYTES, UPLOAD_PARTS
from games import live
from games.live.worker.throttle import throttled

# Fewer than the database pool holds, so that a rush of pages leaves connections for moves.
THREADS = 6
HEAVY_THREADS = 2
# How long a page waits before it checks whether the database is down.
OUTAGE_CHECK_SECONDS = 3

MULTIPART = b"multipart/form-data"
BOUNDARY = re.compile(rb'; *boundary=("[^"]{1,70}"|[^";]{1,70})', re.IGNORECASE)


def plain_content_type(headers: list[tuple[bytes, bytes]]) -> bytes:
    """Every form here is UTF-8. Django would decode one with any codec that `charset` names, even rot13."""
    sent = next((value for name, value in headers if name == b"content-type"), b"")
    kind = sent.partition(b";")[0].strip().lower()
    boundary = BOUNDARY.search(sent)
    return kind + boundary[0] if kind == MULTIPART and boundary else kind


class PageRequest(ASGIRequest):
    def parse_file_upload(self, META: Any, post_data: Any) -> Any:
        # Django counts only the parts that have names.
        boundary = (self.content_params or {}).get("boundary", "").encode()
        if len(self.body) > MULTIPART_BYTES and self.body.count(b"--" + boundary) > UPLOAD_PARTS:
            raise MultiPartParserError("The form has too many parts.")
        try:
            return super().parse_file_upload(META, BytesIO(self.body))
        except TypeError as error:  # Python's parser of a part's headers, on some malformed ones
            raise MultiPartParserError("A part of the form cannot be read.") from error


class PageHandler(ASGIHandler):
    """Runs a whole request on one pooled thread. Django's own handler switches threads twice for each
    middleware and has no limit on threads, and every switch takes the GIL from the event loop."""

    request_class = PageRequest

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.in_page_thread = throttled("page", THREADS, self._in_threads("page", THREADS))
        self.in_heavy_thread = self._in_threads("heavy", HEAVY_THREADS)
        # A frozen database holds every page's thread, which is just when a probe must be answered.
        self.in_probe_thread = self._in_threads("healthz", 1)

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        kind = plain_content_type(scope["headers"])
        others = [header for header in scope["headers"] if header[0] != b"content-type"]
        scope["headers"] = [*others, (b"content-type", kind)]
        size, limit = 0, BODY_BYTES
        if kind.startswith(MULTIPART):
            limit = UPLOAD_BYTES if file_expected(scope["path"]) else MULTIPART_BYTES

        async def receive_within_limit() -> Any:
            # Django would write a body of any size to disk before looking at it.
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > limit:
                most = f"{limit // 1024**2} MB" if limit == UPLOAD_BYTES else f"{limit // 1024} KB"
                refusal = f"That request is over the limit of {most}."
                await self.send_response(HttpResponse(refusal, "text/plain", status=413), send)
                raise RequestAborted
            return message

        await super().handle(scope, receive_within_limit, send)

    def respond(self, request: HttpRequest) -> HttpResponseBase:
        try:
            return self.get_response(request)
        finally:
            close_old_connections()

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        if request.path in health.PATHS:
            return await self.in_probe_thread(request)
        in_thread = self.in_heavy_thread if is_heavy(request) else self.in_page_thread
        page = asyncio.ensure_future(in_thread(request))
        try:
            # A frozen database raises no error, and would hold the page until it recovered.
            while not (await asyncio.wait([page], timeout=OUTAGE_CHECK_SECONDS))[0]:
                if live.database_away():
                    page.cancel()
                    return outage.back_soon()
        except asyncio.CancelledError:
            page.cancel()  # the visitor has gone, but a view that has begun still needs its request
            await asyncio.wait([page])
            raise
        return page.result()

    def _in_threads(self, name: str, count: int) -> Callable[[HttpRequest], Awaitable[HttpResponseBase]]:
        threads = ThreadPoolExecutor(count, thread_name_prefix=name)
        return sync_to_async(self.respond, thread_sensitive=False, executor=threads)
