import asyncio
import contextlib
import socket
from collections.abc import Callable
from typing import Any

# First, because importing it installs Twisted's asyncio reactor.
from daphne.server import Server, twisted_loop

# isort: split
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import reactor
from twisted.internet.defer import Deferred

from durban_league.server import limits


class DaphneSocket(WebSocketProtocol):
    """Twisted buffers without bound, and does not say how much it holds. So this counts what it hands over,
    and registers as a producer to hear when all of that has gone."""

    transport: Any
    unsent = 0

    def connectionMade(self) -> None:
        super().connectionMade()
        self.transport.unregisterProducer()  # the HTTP connection that this was

    def serverSend(self, content: Any, binary: bool = False) -> None:
        # sendMessage would hold what we send to the limit meant for what we receive, and raise once closed.
        if self.state == self.STATE_OPEN:
            self.sendPreparedMessage(
                self.factory.prepareMessage(content if binary else content.encode(), binary)
            )

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        if not self.transport.connected:
            return
        if not self.unsent:
            # `write` would wait a turn of the loop, at two more system calls, to learn that there is room.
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


class DaphneRequest(WebRequest):
    transport: Any
    pieces = 0

    def __init__(self, *args: Any) -> None:
        # Twisted would parse a form on the event loop, and nobody would read the result.
        super().__init__(*args, parsePOSTFormSubmission=False)  # type: ignore[no-untyped-call]

    def process(self) -> Any:
        # The application ignores it, but Daphne answers 500 if it is not ASCII.
        self.requestHeaders.removeHeader(b"daphne-root-path")
        return super().process()

    def handleContentChunk(self, data: bytes) -> None:
        self.pieces += 1
        if self.pieces > limits.BODY_PIECES:
            self.transport.abortConnection()
        # Daphne takes in a whole body before the application sees any. Keep only enough to be refused.
        elif self.content and self.content.tell() <= limits.BODY_BYTES:
            super().handleContentChunk(data)  # type: ignore[no-untyped-call]


class Connections(HTTPFactory):
    def buildProtocol(self, addr: Any) -> Any:
        protocol = super().buildProtocol(addr)  # type: ignore[no-untyped-call]
        protocol.requestFactory = DaphneRequest
        protocol.timeOut = limits.IDLE_SECONDS
        return protocol


class FinishingServer(Server):
    """When told to stop, Daphne would drop the pages that it is answering, and the forms with them."""

    stop_listening: Callable[[], None]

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
        # Say why before hanging up.
        server.ws_factory.setProtocolOptions(failByDrop=False)
        connections = Connections(server)  # type: ignore[no-untyped-call]
        port = reactor.adoptStreamPort(listener.fileno(), listener.family, connections)

        def stop_listening() -> None:
            listener.close()
            port.stopListening()
            # Twisted closes it a turn of the loop later, and would drop the connections that are queued.
            port.doRead()
            port.socket.close()

        server.stop_listening = stop_listening
        twisted_loop.call_soon(ready)

    server: FinishingServer = FinishingServer(  # type: ignore[no-untyped-call]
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
