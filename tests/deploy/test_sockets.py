"""What both servers guarantee, whatever the application does."""

import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from websockets import ConnectionClosed
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.sync.client import connect

from durban_league.server.deflate import Deflate
from durban_league.server.limits import MESSAGE_BYTES
from tests.deploy.echo_server import text_of
from tests.support.processes import wait_until

MB = 2**20


@pytest.fixture(scope="module", params=["daphne", "uvicorn"])
def echo(request):
    command = [sys.executable, Path(__file__).with_name("echo_server.py"), request.param]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        url = f"ws://127.0.0.1:{process.stdout.readline().strip()}/"
        process.name = request.param
        process.connect = lambda **options: connect(url, proxy=None, close_timeout=0, **options)
        yield process
        process.kill()


@pytest.mark.parametrize("terms", [{}, {"server_max_window_bits": 9}, {"server_no_context_takeover": True}])
def test_messages_of_every_size_of_frame_arrive_whole_and_in_order(echo, terms):
    sizes = [1, 125, 126, 900, 901, 3, 3000, MESSAGE_BYTES + 1, 5000, 2**16 - 1, 2**16, 200_000, 700, 2]
    with echo.connect(extensions=[ClientPerMessageDeflateFactory(**terms)]) as socket:
        for size in sizes:
            socket.send(str(size))
        assert [socket.recv(20) for _ in sizes] == [text_of(size) for size in sizes]


def test_what_was_just_sent_costs_little_to_send_again():
    deflate, payload = Deflate(), text_of(2000).encode()
    assert len(deflate.frame(payload)) > 800
    assert len(deflate.frame(payload)) < 200
    assert deflate.frame(b"pong") == b"\x81\x04pong"


@pytest.mark.parametrize("compression", [None, "deflate"])
def test_a_message_over_the_limit_closes_the_socket_as_too_big(echo, compression):
    with echo.connect(compression=compression) as socket:
        socket.send("1".ljust(MESSAGE_BYTES))
        assert socket.recv(20) == "0"
        socket.send("1".ljust(MESSAGE_BYTES + 1))
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv(20)
    assert closed.value.rcvd.code == 1009


def test_only_uvicorn_compresses(echo):
    with echo.connect() as socket:
        assert ("Sec-WebSocket-Extensions" in socket.response.headers) == (echo.name == "uvicorn")


def test_a_client_that_stops_reading_is_dropped_before_it_costs_memory(echo):
    server = psutil.Process(echo.pid)
    before = server.memory_info().rss
    # With its queue full, this client reads no more from the network.
    with echo.connect(compression=None, max_queue=1) as deaf, echo.connect() as other:
        port = deaf.local_address[1]
        for _ in range(1000):  # asks for 100 MB
            try:
                deaf.send("100000")
            except ConnectionClosed:
                break
        wait_until(
            lambda: all(not one.raddr or one.raddr.port != port for one in server.net_connections()),
            10,  # well before a missed ping would close it
            "the server to hang up",
        )
        assert server.memory_info().rss - before < 10 * MB
        other.send("3")
        assert other.recv(20) == "0 1"
