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
from games import consumers  # noqa: E402
from games.live.worker import sweeps  # noqa: E402

http = assets.in_front_of(PageHandler())


async def application(scope: Any, receive: Any, send: Any) -> None:
    # `serve` has started them already. Under another ASGI server, timers and bots start here.
    sweeps.start()
    # Daphne takes this from a header that anyone can send, and Django would put it before every link.
    scope["root_path"] = ""
    if scope["type"] == "websocket":
        await consumers.application(scope, receive, send)
    else:
        await http(scope, receive, send)
