"""What the server guarantees, whatever the application does."""

import asyncio
import contextlib
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path
from socket import SO_RCVBUF, SOL_SOCKET, create_connection

import psutil
import pytest
from websockets import ConnectionClosed
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.sync.client import connect

from durban_league.server.limits import HEAD_BYTES, MESSAGE_BYTES
from games.bench.wire import Wire
from tests.deploy.echo_server import text_of
from tests.support.processes import wait_until

MB = 2**20
compressing = pytest.mark.skipif(version("autobahn") == "24.4.2", reason="It cannot limit what it inflates.")


@pytest.fixture(scope="module")
def echo():
    command = [sys.executable, Path(__file__).with_name("echo_server.py")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        process.port = int(process.stdout.readline())
        url = f"ws://127.0.0.1:{process.port}/"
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


@pytest.mark.parametrize("compression", [None, "deflate"])
def test_a_message_over_the_limit_closes_the_socket_as_too_big(echo, compression):
    with echo.connect(compression=compression) as socket:
        socket.send("1".ljust(MESSAGE_BYTES))
        assert socket.recv(20) == "0"
        socket.send("1".ljust(MESSAGE_BYTES + 1))
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv(20)
    assert closed.value.rcvd.code == 1009


@pytest.mark.parametrize(
    ("browser", "apples"),
    [
        ("(Linux; Android 10; K) AppleWebKit/537.36 Chrome/120.0.0.0 Mobile Safari/537.36", False),
        ("(Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0", False),
        ("(Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/17.3 Safari/605.1.15", True),
        ("(iPhone; CPU iPhone OS 17_3 like Mac OS X) AppleWebKit/605.1.15 CriOS/120.0 Safari/604.1", True),
    ],
)
def test_sockets_are_compressed_except_for_apples_browsers_and_on_the_old_autobahn(echo, browser, apples):
    with echo.connect(user_agent_header=f"Mozilla/5.0 {browser}") as socket:
        compressed = "Sec-WebSocket-Extensions" in socket.response.headers
    assert compressed == (not apples and version("autobahn") != "24.4.2")


@compressing
def test_only_text_that_is_marked_is_compressed_or_affects_later_sizes(echo):
    async def sizes(*asked):
        heard = asyncio.Queue()
        wire = Wire(heard.put_nowait, lambda: None)
        await wire.open(echo.port, "/", {})
        found = []
        for number in asked:
            before = wire.received
            wire.send(b"%d" % number)
            assert await asyncio.wait_for(heard.get(), 20) == text_of(abs(number)).encode()
            found.append(wire.received - before)
        wire.close()
        return found

    plain, first, again, plain_again = asyncio.run(sizes(-1000, 1000, 1000, -1000))
    assert plain == plain_again > 1000 > first > 10 * again
    assert asyncio.run(sizes(1000)) == [first]


def deflated(data, ending=zlib.Z_SYNC_FLUSH):
    compressor = zlib.compressobj(wbits=-15)
    return compressor.compress(data) + compressor.flush(ending)


def frame(first_byte, payload):
    size = bytes([0x80 | len(payload)]) if len(payload) < 126 else b"\xfe" + len(payload).to_bytes(2)
    return bytes([first_byte]) + size + bytes(4) + payload


# A frame's first byte: a whole compressed message, the start of one, and more of it.
WHOLE, START, MORE = 0xC1, 0x41, 0x00


@compressing
@pytest.mark.parametrize(
    ("frames", "code"),
    [
        pytest.param([frame(WHOLE, deflated(b" " * 3 * MB))], 1009, id="a bomb"),
        pytest.param([frame(one, deflated(b" " * 3000)) for one in (START, MORE)], 1009, id="in parts"),
        pytest.param([frame(WHOLE, b"\xff" * 20)], 1007, id="corrupt"),
        pytest.param([frame(START, b""), *[frame(MORE, b"")] * 5000], None, id="empty frames"),
        pytest.param(
            [frame(START, deflated(b"1", zlib.Z_FINISH)), *[frame(MORE, bytes(3000))] * 2],
            None,
            id="bytes after the end",
        ),
    ],
)
def test_compression_is_no_way_round_the_limit_on_a_message(echo, frames, code):
    assert max(map(len, frames)) < MESSAGE_BYTES
    with echo.connect() as socket:
        socket.socket.sendall(b"".join(frames))
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv(10)
    assert (closed.value.rcvd and closed.value.rcvd.code) == code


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


def until_closed(echo, *sent):
    """All that the server says before it hangs up."""
    with create_connection(("127.0.0.1", echo.port), timeout=20) as link:
        said = b""
        with contextlib.suppress(ConnectionError):
            for part in sent:
                link.sendall(part)
            while more := link.recv(1000):
                said += more
    return said


def test_half_a_request_is_closed_but_a_quiet_socket_is_not(echo):
    whole = b"GET / HTTP/1.1\r\nHost: a\r\n\r\n"
    halves = [
        b"",
        whole[:20],
        b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\nhalf",
        whole + whole[:20],
    ]
    with echo.connect() as socket, ThreadPoolExecutor() as threads:
        answers = list(threads.map(lambda half: until_closed(echo, half)[:12], halves))
        assert answers == [b"", b"", b"", b"HTTP/1.1 204"]
        socket.send("3")
        assert socket.recv(20) == "0 1"


@pytest.mark.parametrize(("size", "served"), [(HEAD_BYTES - 100, True), (HEAD_BYTES, False), (4 * MB, False)])
def test_headers_over_the_limit_are_refused(echo, size, served):
    request = b"GET / HTTP/1.1\r\nHost: a\r\nConnection: close\r\nCookie: " + b"x" * size + b"\r\n\r\n"
    assert until_closed(echo, request).startswith(b"HTTP/1.1 204") == served


def test_a_client_that_falls_behind_and_catches_up_misses_nothing(echo):
    with create_connection(("127.0.0.1", echo.port)) as narrow:
        narrow.setsockopt(SOL_SOCKET, SO_RCVBUF, 16_384)
        with connect("ws://a/", sock=narrow, compression=None) as socket:
            for size in range(400_000, 400_004):
                socket.send(str(size))
                socket.send("3")
                assert [socket.recv(20), socket.recv(20)] == [text_of(size), "0 1"]


def test_a_body_in_tiny_pieces_is_cut_off(echo):
    head = b"POST / HTTP/1.1\r\nHost: a\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n"
    for pieces, served in ((1000, True), (100_000, False)):
        assert (b" 204 " in until_closed(echo, head + b"1\r\na\r\n" * pieces + b"0\r\n\r\n")) == served
