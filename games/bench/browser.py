"""A scripted browser that makes a real one's requests: pages, their files, forms, sockets and panels."""

import asyncio
import gzip
import json
import re
from collections.abc import Callable
from html import unescape
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from posixpath import dirname, normpath
from random import random
from secrets import token_hex
from typing import Any
from urllib.parse import urlencode

from games.bench.plan import BenchFailed
from games.bench.reader import Reader
from games.bench.wire import Wire, cookie_header

Form = dict[str, str]

TIMEOUT = 60
SPREAD = 0.8  # seconds within which a page fetches a part that has changed, as in channel.js

_FILES = re.compile(r'(?:href|src)="(/static/[^"#]+|/t/\w+/qr\.svg)')
_FILES_OF_A_FILE = re.compile(r"""(?:url\(["']?|from ")(\.[^"'#)]+)""")
_NOT_FETCHED = re.compile(r'<link rel="(?:apple-touch-icon|manifest)"[^>]*>')
_CSRF_TOKEN = re.compile(r'"X-CSRFToken": "(\w+)"')
_SOCKET = re.compile(r'ws-connect="([^"]+)"')
_SHELL = re.compile(r'data-shell-url="([^"]+)"')
_SEAT = re.compile(
    r'href="([^"]+)" data-seat-in="\d+" data-code="\w+" data-socket="([^"]+)" data-strip="[^"]'
)
_TOPIC_TOKEN = re.compile(r'data-topic-token="([^"]+)"')
_SIGNAL = re.compile(r'<i id="signal" data-latest="(\d+)"( data-panel-follows)?(?: data-drawn-for="(\w+)")?')
_PANEL = re.compile(r'<div id="(waiting|after)"[^>]*? data-room-version="(-?\d+)"(?: data-frame="(\w+)")?')


class Browser:
    def __init__(self, port: int, cookies: dict[str, str] | None = None, *, returning: bool = False) -> None:
        """A `returning` visitor has the static files cached."""
        self.port, self.cookies, self.returning = port, dict(cookies or {}), returning
        self.path = self.page = ""
        self.requests = 0
        self.table = Reader()
        self.panel = ""  # the HTML last seen of the waiting room, or of what follows a result
        self.alerts: list[str] = []
        self._http = HTTPConnection("127.0.0.1", port, timeout=TIMEOUT)
        self._one_at_a_time = asyncio.Lock()
        self._files: set[str] = set()
        self._shell, self._event_page, self._blank = "", ("", ""), False
        self._wire: Wire | None = None
        self._panel_id, self._panel_version, self._frame, self._latest = "", 0, "", 0
        self._fetching: asyncio.Task[object] | None = None
        self._waiting: tuple[Callable[[], object], asyncio.Future[None]] | None = None

    async def open(self, path: str, form: Form | None = None) -> None:
        """Go to a page, or submit a form to it, and stay on the page that this leads to."""
        self._close_socket()
        if form is not None:
            form = {**form, "csrfmiddlewaretoken": self._token, "submit_key": token_hex(8)}
        self.path, self.page = await self.request(path, form, {"Accept": "text/html"})
        self.table, self.alerts, self._panel_id = Reader(), [], ""
        self._note_panel(self.page)
        await self._fetch_files(_FILES.findall(_NOT_FETCHED.sub("", self.page)))
        socket = _SOCKET.search(self.page)
        if socket or 'id="alerts" data-player' in self.page or "data-topic" in self.page:
            self._wire = Wire(self._receive, lambda: self._fail("a socket was dropped"))
            await self._wire.open(self.port, socket[1] if socket else "/socket/", self.cookies)
            self._listen()

    async def go_back(self) -> None:
        """As static/league/table.js does: show the event's page blank, until the socket fills it in."""
        self.path, self.page = self._event_page
        self.table, self.alerts, self._panel_id, self._blank = Reader(), [], "", True
        self.send("arrive", address="")
        self.send("alerts")
        self.send("follow", token=unescape(_TOPIC_TOKEN.findall(self.page)[0]), blank=True)
        self.send("ping")
        await self.until(lambda: not self._blank)
        self.send("follow", token=unescape(_TOPIC_TOKEN.findall(self.page)[1]))

    async def keep_shell(self) -> None:
        """As static/league/shell.js does, on an event's page."""
        if found := _SHELL.search(self.page):
            _, self._shell = await self.request(found[1], None, {})

    async def take_seat(self) -> None:
        """As static/league/seating.js does: wait to be seated at a new table, and go there in the shell."""

        def link() -> re.Match[str] | None:
            found = filter(None, map(_SEAT.search, self.alerts))
            return next((one for one in found if one[1] != self.path), None)

        await self.until(link)
        if not (self._shell and (seat := link())):
            raise BenchFailed("An entrant was seated with no shell.")
        self._event_page = self.path, self.page
        self.path, self.page, self.table, self._panel_id = seat[1], self._shell, Reader(), ""
        self.send("arrive", address=seat[2].split("/")[2], by="suit")
        await self.until(lambda: self.table.cards)

    def _listen(self) -> None:
        self.send("alerts")
        for signed in _TOPIC_TOKEN.findall(self.page):
            self.send("follow", token=unescape(signed))

    async def tap(self, action: str, form: Form | None = None) -> None:
        """Press one of the room's htmx buttons."""
        headers = {"HX-Request": "true", "X-CSRFToken": self._token, "Submit-Key": token_hex(8)}
        self._note_panel((await self.request(f"{self.path}{action}/", form or {}, headers))[1])

    async def fetch(self, path: str) -> str:
        return (await self.request(path, None, {"HX-Request": "true"}))[1]

    def send(self, action: str, **details: object) -> None:
        assert self._wire
        self._wire.send(json.dumps({"action": action, "match": self.table.match, **details}).encode())

    async def until(self, wanted: Callable[[], object]) -> None:
        if not wanted():
            self._waiting = wanted, asyncio.get_running_loop().create_future()
            await self._waiting[1]

    def _close_socket(self) -> None:
        if self._wire:
            self._wire.close()
            self._wire = None

    def close(self) -> None:
        self._close_socket()
        self._http.close()

    @property
    def _token(self) -> str:
        found = _CSRF_TOKEN.search(self.page)
        assert found
        return found[1]

    def _receive(self, frame: bytes) -> None:
        self.table.read(frame)
        if frame.startswith(b'<p id="refusal"'):
            self._fail(frame.decode())
        elif frame.startswith(b"{"):
            self._receive_channel(json.loads(frame))
        elif b'<i id="signal"' in frame:
            self._update_panel(frame.decode())
        self._wake()

    def _receive_channel(self, message: dict[str, Any]) -> None:
        if "pending" in message:
            self.alerts = [alert["html"] for alert in message["pending"]]
        elif message.get("html"):
            self.page, self._blank = message["html"], False
        elif "topic" in message:
            asyncio.get_running_loop().call_later(random() * SPREAD, self._fetch_part, message["topic"])

    def _fetch_part(self, topic: str) -> None:
        part = re.search(rf'<[^<>]*data-topic="{re.escape(topic)}"[^<>]*>', self.page)
        if self._wire and part and (address := re.search('hx-get="([^"]+)"', part[0])):
            self._fetching = asyncio.create_task(self._fetch_into_page(unescape(address[1])))

    async def _fetch_into_page(self, address: str) -> None:
        part = await self.fetch(address)
        if self._blank:
            self.page, self._blank = part, False
            self._wake()

    def _update_panel(self, frame: str) -> None:
        """As static/table/room.js does: fetch a panel that is behind, unless one is on its way."""
        signal = _SIGNAL.search(frame)
        assert signal
        self._latest = int(signal[1])
        if 'data-phase="playing"' in frame:
            self._panel_id = self.panel = ""
        self._note_panel(frame)
        if signal[3] and signal[3] == self._frame:
            self.panel, self._panel_version = frame, self._latest
        if not signal[2] and (self._fetching is None or self._fetching.done()):
            self._fetching = asyncio.create_task(self._fetch_panel())

    async def _fetch_panel(self) -> None:
        while self._panel_id and self._panel_version < self._latest:
            if not (panel := await self.fetch(f"{self.path}{self._panel_id}/")):
                return
            self._note_panel(panel)
            self._wake()

    def _note_panel(self, html: str) -> None:
        *_, found = None, *_PANEL.finditer(html)
        # A placeholder does not replace the panel that it stands for.
        if found and (found[2] != "-1" or found[1] != self._panel_id):
            self.panel, self._panel_id = html, found[1]
            self._panel_version, self._frame = int(found[2]), found[3]

    def _wake(self) -> None:
        if self._waiting and not self._waiting[1].done() and self._waiting[0]():
            self._waiting[1].set_result(None)

    def _fail(self, why: str) -> None:
        if self._waiting and not self._waiting[1].done():
            self._waiting[1].set_exception(BenchFailed(why))

    async def _fetch_files(self, paths: list[str]) -> None:
        for path in paths:
            if path not in self._files and not (self.returning and path.startswith("/static/")):
                self._files.add(path)
                _, text = await self.request(path, None, {})
                named = _FILES_OF_A_FILE.findall(text) if path.endswith((".css", ".js")) else []
                await self._fetch_files([normpath(f"{dirname(path)}/{name}") for name in named])

    async def request(self, path: str, form: Form | None, headers: dict[str, str]) -> tuple[str, str]:
        self.requests += 1
        async with self._one_at_a_time:
            try:
                return await asyncio.to_thread(self._follow, path, form, headers)
            except ConnectionError:
                # The server closes a connection that has been idle, and a browser then opens another.
                self._http.close()
                return await asyncio.to_thread(self._follow, path, form, headers)

    def _follow(self, path: str, form: Form | None, headers: dict[str, str]) -> tuple[str, str]:
        """The path that the request leads to, and the text there."""
        sent = {**headers, "Cookie": cookie_header(self.cookies), "Accept-Encoding": "gzip"}
        if form is None:
            self._http.request("GET", path, headers=sent)
        else:
            kind = {"Content-Type": "application/x-www-form-urlencoded"}
            self._http.request("POST", path, urlencode(form), sent | kind)
        response = self._http.getresponse()
        body = response.read()
        for header in response.headers.get_all("Set-Cookie", ()):
            self.cookies |= {name: cookie.coded_value for name, cookie in SimpleCookie(header).items()}
        if response.status >= 400:
            raise BenchFailed(f"{path} answered {response.status}")
        if location := response.getheader("Location"):
            return self._follow(location, None, headers)
        if response.getheader("Content-Encoding"):
            body = gzip.decompress(body)
        return path, body.decode(errors="replace")
