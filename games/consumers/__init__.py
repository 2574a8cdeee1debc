"""The sockets that pages keep open."""

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.urls import path, re_path

from games.consumers.admission import from_our_pages
from games.consumers.page import PageConsumer
from games.consumers.table import TableConsumer


class NoSuchSocket(AsyncWebsocketConsumer):
    """Channels would log a wrong path as a crash."""

    channel_layer_alias = PageConsumer.channel_layer_alias

    async def connect(self) -> None:
        await self.close()  # type: ignore[no-untyped-call]


_routes = URLRouter(
    [
        path("socket/", PageConsumer.as_asgi()),  # type: ignore[no-untyped-call]
        path("socket/<str:address>/", TableConsumer.as_asgi()),  # type: ignore[no-untyped-call]
        re_path(r"", NoSuchSocket.as_asgi()),  # type: ignore[no-untyped-call]
    ]
)
application = from_our_pages(_routes)
