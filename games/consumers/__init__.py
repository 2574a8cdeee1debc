"""The sockets that pages keep open."""

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.urls import path, re_path

from games.consumers.admission import from_our_pages
from games.consumers.page import PageConsumer

_routes = URLRouter(
    [
        path("socket/", PageConsumer.as_asgi()),  # type: ignore[no-untyped-call]
        path("socket/<str:address>/", PageConsumer.as_asgi()),  # type: ignore[no-untyped-call]
        # Without this, Channels logs a wrong path as a crash.
        re_path(r"", WebsocketDenier.as_asgi()),
    ]
)
application = from_our_pages(_routes)
