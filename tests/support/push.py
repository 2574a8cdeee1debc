"""A push service on loopback. It checks the sender's signature, and decrypts as the browser would."""

import json
import secrets
import ssl
import threading
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from typing import NamedTuple

import http_ece
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from py_vapid import Vapid


class Push(NamedTuple):
    message: dict
    headers: object
    claims: dict
    signed_by: str


class Device:
    """One browser's subscription, and what has reached it."""

    def __init__(self, origin):
        self.path = f"/{secrets.token_hex(8)}"
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(self.secret)}
        self.subscription = {"endpoint": origin + self.path, "expirationTime": None, "keys": keys}
        self.pushes = []
        # The service's answer. With None it gives none, until it is closed.
        self.status, self.headers, self.body = 201, {}, ""

    @property
    def json(self):
        return json.dumps(self.subscription)

    @property
    def titles(self):
        return [push.message["title"] for push in self.pushes]

    def receive(self, headers, body):
        assert Vapid.verify(headers["Authorization"])
        token, signed_by = headers["Authorization"].removeprefix("vapid t=").split(",k=")
        message = json.loads(http_ece.decrypt(body, private_key=self.key, auth_secret=self.secret))
        self.pushes.append(
            Push(message, headers, json.loads(urlsafe_base64_decode(token.split(".")[1])), signed_by)
        )


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        device = self.server.devices[self.path]
        device.receive(self.headers, self.rfile.read(int(self.headers["Content-Length"])))
        if device.status is None:
            self.server.closing.wait()
            return
        self.send_response(device.status)
        for name, value in {**device.headers, "Content-Length": len(device.body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(device.body.encode())

    def log_message(self, *args):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"https://127.0.0.1:{self.server_port}"
        self.devices, self.closing = {}, threading.Event()
        self.certificate = folder / f"push-{self.server_port}.pem"
        self.certificate.write_bytes(_self_signed())
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.certificate)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    @property
    def environment(self):
        """For a process that is to push here."""
        return {"REQUESTS_CA_BUNDLE": str(self.certificate), "no_proxy": "127.0.0.1"}

    def device(self):
        device = Device(self.origin)
        self.devices[device.path] = device
        return device

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()


def _self_signed():
    key, name = (
        ec.generate_private_key(ec.SECP256R1()),
        x509.Name.from_rfc4514_string(f"CN={secrets.token_hex(8)}"),
    )
    # OpenSSL reads the real clock, not the tests'.
    since, until = datetime(2000, 1, 1, tzinfo=UTC), datetime(3000, 1, 1, tzinfo=UTC)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, since, until)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
        .sign(key, hashes.SHA256())
    )
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return secret + certificate.public_bytes(Encoding.PEM)


# A headless browser has no push service, and nowhere to show a notification. These stand in for both.
SUBSCRIBES = """(subscription) => {
    Object.defineProperty(Notification, "permission", { get: () => localStorage.permission ?? "default" });
    Notification.requestPermission = () => new Promise((done) => {
        setTimeout(done, 0, (localStorage.permission = "granted"));
    });
    PushManager.prototype.subscribe = async (options) => {
        localStorage.subscribedWith = options.applicationServerKey;
        return subscription;
    };
}"""
SHOWS_AND_IS_TAPPED = """(data) => new Promise((done) => {
    const fire = (type, parts) => dispatchEvent(Object.assign(new Event(type), { waitUntil() {} }, parts));
    registration.showNotification = async (title, options) => {
        clients.openWindow = async (url) => done([title, options.body, url]);
        fire("notificationclick", { notification: { ...options, close() {} } });
    };
    dispatchEvent(Object.assign(new PushEvent("push", { data }), { waitUntil() {} }));
})"""


def allow_push(page, device):
    """The page's browser gives permission when it is asked, and subscribes as this device."""
    page.context.add_init_script(f"if (isSecureContext) ({SUBSCRIBES})({device.json})")


def deliver(browser, message):
    """Hands a message to the browser's service worker. Returns the title and body, and where a tap leads."""
    return tuple(browser.service_workers[-1].evaluate(SHOWS_AND_IS_TAPPED, json.dumps(message)))
