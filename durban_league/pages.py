"""Runs Django's pages beside the sockets without getting in their way."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import sync_to_async
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from durban_league.server.limits import BODY_BYTES

# Fewer than the database pool holds, so that a rush of pages leaves connections for moves.
THREADS = 8


class PageHandler(ASGIHandler):
    """One hop to one of a few threads. Django's own handler hops twice for each middleware, and has no
    bound on threads; every hop takes the interpreter's lock from the tables."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        threads = ThreadPoolExecutor(THREADS, thread_name_prefix="page")
        self.in_thread = sync_to_async(self.respond, thread_sensitive=False, executor=threads)

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        size = 0

        async def receive_within_limit() -> Any:
            # Django would write a body of any size to disk before looking at it.
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > BODY_BYTES:
                refusal = f"That request is over the limit of {BODY_BYTES // 1024} KB."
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
        return await self.in_thread(request)
