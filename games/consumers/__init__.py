"""The socket that every room's page keeps open."""

from channels.routing import URLRouter
from django.urls import re_path

from games.consumers.table import TableConsumer

# Every path gets the consumer, so that a wrong one is refused rather than logged as a crash.
application = URLRouter([re_path(r"", TableConsumer.as_asgi())])  # type: ignore[no-untyped-call]
