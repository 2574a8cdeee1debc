"""Daphne, subclassed to compress sockets and to enforce the limits that it has no settings for."""

import asyncio
import contextlib
import socket
from collections.abc import Awaitable, Callable
from importlib.metadata import version
from typing import Any

# First, because importing it installs Twisted's asyncio reactor.
from daphne.server import Server, twisted_loop

# isort: split
from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import reactor
from twisted.internet.defer import Deferred

from durban_league.server import limits

# Autobahn 24.4, which macOS gets, inflates a message with no limit on its size.
CAN_COMPRESS = [int(part) for part in version("autobahn").split(".")[:2]] >= [26, 11]
# A 4 KB window holds the last few moves. One of 8 KB saves 24 bytes a move, but takes zlib 40% longer.
WINDOW_BITS, MEMORY_LEVEL = 12, 4


def accept_deflate(offers: list[Any]) -> PerMessageDeflateOfferAccept | None:
    offer = next((one for one in offers if isinstance(one, PerMessageDeflateOffer)), None)
    if not (offer and CAN_COMPRESS):
        return None
    return PerMessageDeflateOfferAccept(  # type: ignore[no-untyped-call]
        offer,
        request_no_context_takeover=True,  # or bytes past the end of a client's stream would pile up
        window_bits=min(WINDOW_BITS, offer.request_max_window_bits or WINDOW_BITS),
        mem_level=MEMORY_LEVEL,
    )


def is_apples(user_agent: str) -> bool:
    """Safari, and every browser on an iPhone. They offer compression, but several releases then drop the
    connection on frames that they fail to inflate."""
    return "AppleWebKit/" in user_agent and "Chrome/" not in user_agent


class DaphneSocket(WebSocketProtocol):
    """Twisted's send buffer has no limit and does not report its size. So this counts the bytes that it
    buffers, and registers as a producer to be told when the buffer is empty."""

    transport: Any
    unsent = 0
    received = 0  # bytes of the incoming message, before inflating

    def connectionMade(self) -> None:
        super().connectionMade()
        self.transport.unregisterProducer()  # left from the HTTP connection, before the upgrade

    def onConnect(self, request: Any) -> Any:
        if is_apples(request.headers.get("user-agent", "")):
            self.perMessageCompressionAccept = lambda offers: None
        return super().onConnect(request)  # type: ignore[no-untyped-call]

    def onMessageBegin(self, isBinary: bool) -> None:
        super().onMessageBegin(isBinary)
        self.received = 0

    def onMessageFrameBegin(self, length: int) -> None:
        # Autobahn counts only inflated bytes, so frames that inflate to nothing could fill the memory.
        super().onMessageFrameBegin(length)
        self.received += max(length, 1)
        if self.received > limits.MESSAGE_BYTES and not self.failedByMe:
            self.dropConnection(abort=True)

    def handle_reply(self, message: dict[str, Any]) -> None:
        """Compresses only text that the application marks with "compress", which is our own key. Where a
        secret is compressed with text that someone else chose, the size gives the secret away (CRIME)."""
        if not message.get("text"):
            super().handle_reply(message)  # type: ignore[no-untyped-call]
        elif self.state == self.STATE_OPEN:  # or sendMessage would raise
            # Autobahn also applies the limit on incoming messages to outgoing ones.
            self.maxMessagePayloadSize = 0
            # A refusal may quote half of a surrogate pair, which JSON allows and UTF-8 does not.
            text, plain = message["text"].encode(errors="replace"), not message.get("compress")
            self.sendMessage(text, doNotCompress=plain)  # type: ignore[no-untyped-call]
            self.maxMessagePayloadSize = limits.MESSAGE_BYTES

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        if not self.transport.connected:
            return
        if not self.unsent:
            # Send at once: `write` would wait for the event loop, at the cost of two more system calls.
            # If this fails, `write` below meets the same error and handles it.
            sent = self.transport.writeSomeData(data)
            if sent == len(data):
                return
            data = data[sent:] if isinstance(sent, int) else data
            self.transport.registerProducer(self, streaming=False)
        self.unsent += len(data)
        if self.unsent > limits.UNSENT_BYTES:
            self.transport.abortConnection()
        else:
            self.transport.write(data)

    def resumeProducing(self) -> None:
        if self.unsent:
            self.unsent = 0
            self.transport.unregisterProducer()

    def stopProducing(self) -> None:
        pass


class Backpressure:
    """A Twisted producer, which the connection pauses while its send buffer is full."""

    def __init__(self) -> None:
        self.has_room = asyncio.Event()
        self.has_room.set()

    def pauseProducing(self) -> None:
        self.has_room.clear()

    def resumeProducing(self) -> None:
        self.has_room.set()

    stopProducing = resumeProducing


class DaphneRequest(WebRequest):
    transport: Any
    chunks = 0

    def __init__(self, *args: Any) -> None:
        # Django parses forms, so Twisted need not block the event loop to do it too.
        super().__init__(*args, parsePOSTFormSubmission=False)  # type: ignore[no-untyped-call]

    def process(self) -> Any:
        # The application ignores it, but Daphne answers 500 if it is not ASCII.
        self.requestHeaders.removeHeader(b"daphne-root-path")
        return super().process()

    def handleContentChunk(self, data: bytes) -> None:
        self.chunks += 1
        if self.chunks > limits.BODY_CHUNKS:
            self.transport.abortConnection()
        # Daphne buffers the whole body first. Keep just enough for the application to see that it is too big.
        elif self.content and self.content.tell() <= max(limits.BODY_BYTES, limits.UPLOAD_BYTES):
            super().handleContentChunk(data)  # type: ignore[no-untyped-call]


class Connections(HTTPFactory):
    def buildProtocol(self, addr: Any) -> Any:
        protocol = super().buildProtocol(addr)  # type: ignore[no-untyped-call]
        protocol.requestFactory = DaphneRequest
        protocol.timeOut = limits.IDLE_SECONDS
        return protocol


class GracefulServer(Server):
    """Finishes the requests in progress before it stops. Daphne would drop them, forms included."""

    stop_listening: Callable[[], None]

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if isinstance(protocol, DaphneSocket):
            # It never waits, and limits what it buffers, so the application needs no queue of its own.
            scope["extensions"] = {"durban.send_now": {"send": protocol.handle_reply}}
        return super().create_application(protocol, scope)  # type: ignore[no-untyped-call]

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        """Sends a long response no faster than it is read. Daphne would buffer all of it in memory."""
        send: Callable[..., Awaitable[None]] = super().handle_reply
        if not (message.get("more_body") and (channel := protocol.channel)):
            return await send(protocol, message)
        pressure = Backpressure()
        channel.registerProducer(pressure, True)
        try:
            await send(protocol, message)
            await pressure.has_room.wait()
        finally:
            channel.unregisterProducer()

    def kill_all_applications(self) -> Any:
        # A proxy tries again after a refused connection, but not after one that was accepted and dropped.
        self.stop_listening()
        finished = Deferred.fromFuture(asyncio.ensure_future(self.finish_pages()))
        kill: Callable[[], Any] = super().kill_all_applications
        return finished.addCallback(lambda _: kill())

    async def finish_pages(self) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(limits.FINISH_SECONDS):
                # Pause first, for the requests on connections that were only just accepted.
                await asyncio.sleep(0.1)
                while any(
                    isinstance(one, WebRequest) and "disconnected" not in details
                    for one, details in self.connections.items()
                ):
                    await asyncio.sleep(0.05)


def run(application: Any, listener: socket.socket, ready: Callable[[], None], signals: bool = True) -> None:
    def listen() -> None:
        server.ws_factory.protocol = DaphneSocket
        # Without failByDrop, a client that breaks a limit gets a close code that says so.
        server.ws_factory.setProtocolOptions(failByDrop=False, perMessageCompressionAccept=accept_deflate)
        connections = Connections(server)  # type: ignore[no-untyped-call]
        port = reactor.adoptStreamPort(listener.fileno(), listener.family, connections)

        def stop_listening() -> None:
            listener.close()
            port.stopListening()
            # Twisted closes it only later, and would drop the connections in the backlog: accept those now.
            port.doRead()
            port.socket.close()

        server.stop_listening = stop_listening
        twisted_loop.call_soon(ready)

    server: GracefulServer = GracefulServer(  # type: ignore[no-untyped-call]
        application,
        endpoints=["adopted"],
        signal_handlers=signals,
        ready_callable=listen,
        ping_interval=limits.PING_SECONDS,
        ping_timeout=limits.PONG_SECONDS,
        websocket_timeout=-1,
        websocket_handshake_timeout=limits.HANDSHAKE_SECONDS,
        websocket_max_message_size=limits.MESSAGE_BYTES,
        websocket_max_frame_size=limits.MESSAGE_BYTES,
    )
    # Daphne insists on an endpoint to bind, but the socket is bound already.
    server.endpoints = []
    server.run()  # type: ignore[no-untyped-call]
