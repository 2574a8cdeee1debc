"""The ASGI application: static files, then pages; and the tables' sockets."""

import os
from typing import Any

import django
from django.apps import apps

from durban_league.data import startup

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "durban_league.settings")
if not apps.ready:  # a worker, or another ASGI server
    startup.open_data(record_key=True)
django.setup(set_prefix=False)

from common import assets  # noqa: E402
from durban_league.pages import PageHandler  # noqa: E402
from games import background, consumers  # noqa: E402

http = assets.in_front_of(PageHandler())


async def lifespan(receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await send({"type": "lifespan.shutdown.complete"})


async def application(scope: Any, receive: Any, send: Any) -> None:
    # `serve` has done this already. Any other server gets timers and bots from its first call.
    background.start()
    # Daphne takes this from a header that anyone can send, and Django would put it before every link.
    scope["root_path"] = ""
    if scope["type"] == "websocket":
        await consumers.application(scope, receive, send)
    elif scope["type"] == "http":
        await http(scope, receive, send)
    else:
        await lifespan(receive, send)
