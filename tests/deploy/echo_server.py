"""Our server around a minimal application, which answers a number with that much text.
It has the text compressed, unless the number is negative."""

import socket
from functools import cache

from durban_league.server import limits, protocols


@cache
def text_of(size):
    return " ".join(map(str, range(size // 2 + 1)))[:size]


async def application(scope, receive, send):
    if scope["type"] == "http":
        while (await receive()).get("more_body"):
            pass
        await send({"type": "http.response.start", "status": 204})
        await send({"type": "http.response.body"})
        return
    await receive()
    await send({"type": "websocket.accept"})
    while text := (await receive()).get("text"):
        await send({"type": "websocket.send", "text": text_of(abs(int(text))), "compress": int(text) > 0})


if __name__ == "__main__":
    limits.IDLE_SECONDS = 1
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setblocking(False)
    protocols.run(application, listener, lambda: print(listener.getsockname()[1], flush=True))
