"""Someone who uses the guest's site over HTTPS, trusting only its Caddy's own authority."""

import contextlib
import http.client
import json
import re
import socket
import ssl
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from bs4 import BeautifulSoup
from websockets.sync.client import connect

from games.bench.reader import Reader
from tests.support.processes import wait_until
from tests.vm.guest import PATIENCE

# Caddy makes its own certificate for such a name.
DOMAIN = "cards.localhost"
HAND = re.compile(r'<div id="hand".*?</div>')
CARD = re.compile(r'data-card="(\w+)"')
TOP = re.compile(r'<div id="pile"><span data-card="(\w+)"')


class Player:
    def __init__(self, guest, authority, cookies):
        self.guest, self.cookies = guest, cookies
        self.tls = ssl.create_default_context(cadata=authority)

    def _socket(self):
        return socket.create_connection(("127.0.0.1", self.guest.https_port), timeout=300)

    def _headers(self):
        return {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}

    def ask(self, path, form=None):
        headers = self._headers() | {"Host": DOMAIN, "Origin": f"https://{DOMAIN}"}
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        with contextlib.closing(http.client.HTTPConnection(DOMAIN)) as link:
            link.sock = self.tls.wrap_socket(self._socket(), server_hostname=DOMAIN)
            link.request("POST" if form else "GET", path, form and urlencode(form), headers)
            response = link.getresponse()
            response.page = BeautifulSoup(response.read().decode(), "html.parser")
        for line in response.headers.get_all("Set-Cookie", []):
            self.cookies.update({name: one.coded_value for name, one in SimpleCookie(line).items()})
        return response

    def wait_for_the_site(self):
        def answers():
            with contextlib.suppress(OSError, http.client.HTTPException):
                return self.ask("/healthz").status == 200

        wait_until(answers, PATIENCE, "the site")

    def submit(self, path, selector, **typed):
        """Sends the form that holds this element, with what is typed, and says where that leads."""
        form = self.ask(path).page.select_one(f"form:has({selector})")
        fields = {}
        for field in form.select("input[name], select[name]"):
            if field.name == "select":
                fields[field["name"]] = (field.select_one("[selected]") or field.option)["value"]
            elif field.get("type") not in ("radio", "checkbox") or field.has_attr("checked"):
                fields[field["name"]] = field.get("value", "on" if field.has_attr("checked") else "")
        response = self.ask(form.get("action") or path, fields | typed)
        assert response.status == 302, response.page.get_text(" ", strip=True)
        return response.headers["Location"]

    def play(self, room, moves):
        """Makes that many moves, and gives the position at the next turn. No bot or timer changes it then."""
        self.wait_for_the_site()
        path = self.ask(room).page.select_one("#wire")["ws-connect"]
        table, hand, top, moved_at = Reader(), None, None, None
        options = {"origin": f"https://{DOMAIN}", "additional_headers": self._headers(), "open_timeout": 300}
        with connect(f"wss://{DOMAIN}{path}", sock=self._socket(), ssl=self.tls, **options) as wire:
            while True:
                frame = wire.recv(300)
                table.read(frame.encode())
                hand = CARD.findall(shown[0]) if (shown := HAND.search(frame)) else hand
                top = shown[1] if (shown := TOP.search(frame)) else top
                if not table.over and (not table.my_turn or table.version == moved_at):
                    continue
                if table.over or not moves:
                    assert table.over or (hand and top)
                    return {"moves": table.version, "hand": sorted(hand), "top": top, "over": table.over}
                move = {"match": table.match, "seen": table.version, "move": table.choose()}
                wire.send(json.dumps({"action": "move", **move}))
                moves, moved_at = moves - 1, table.version
