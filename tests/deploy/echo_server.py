"""One of our servers around the least of applications: it answers a number with that many letters."""

import importlib
import socket
import sys


async def application(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    while text := (await receive()).get("text"):
        await send({"type": "websocket.send", "text": "x" * int(text)})


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setblocking(False)
    server = importlib.import_module(f"durban_league.server.on_{sys.argv[1]}")
    server.run(application, listener, lambda: print(listener.getsockname()[1], flush=True))
