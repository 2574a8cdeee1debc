"""Pages from a real server, without the cost of a browser."""

import http.client
from contextlib import closing
from http.cookies import SimpleCookie
from urllib.parse import urlencode


class Browsing:
    """Keeps cookies, and follows no redirect. A response has its body as `.text`."""

    def __init__(self, server, **cookies):
        self.server, self.cookies = server, cookies

    @property
    def cookie(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def get(self, path):
        return self._ask("GET", path, None, {})

    def post(self, path, **fields):
        self.get("/accounts/login/")  # any page with a form gives the token
        token = next(value for name, value in self.cookies.items() if name.endswith("_csrf"))
        headers = {"Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": token}
        return self._ask("POST", path, urlencode(fields), headers)

    def _ask(self, method, path, body, headers):
        with closing(http.client.HTTPConnection("127.0.0.1", self.server.port, timeout=30)) as link:
            link.request(method, path, body, {"Cookie": self.cookie, **headers})
            response = link.getresponse()
            response.text = response.read().decode("utf-8-sig")
        for line in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: one.coded_value for name, one in SimpleCookie(line).items()}
        return response
