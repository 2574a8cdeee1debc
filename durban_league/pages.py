"""Runs Django's pages beside the sockets without getting in their way."""

from concurrent.futures import ThreadPoolExecutor

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponseBase

# Fewer than the database pool holds, so that a rush of pages leaves connections for moves.
THREADS = 8


class PageHandler(ASGIHandler):
    """One hop to one of a few threads. Django's own handler hops twice for each middleware, and has no
    bound on threads; every hop takes the interpreter's lock from the tables."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        threads = ThreadPoolExecutor(THREADS, thread_name_prefix="page")
        self.in_thread = sync_to_async(self.respond, thread_sensitive=False, executor=threads)

    def respond(self, request: HttpRequest) -> HttpResponseBase:
        try:
            return self.get_response(request)
        finally:
            close_old_connections()

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await self.in_thread(request)
