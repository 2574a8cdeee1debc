"""The listening socket, and the addresses to tell people."""

import contextlib
import errno
import ipaddress
import socket

from django.conf import settings
from django.core.management import CommandError

# An address reserved for documentation. "Connecting" a datagram socket sends nothing: it only picks a route.
ELSEWHERE = ("192.0.2.1", 9)


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"The port must be from 0 to 65535, not {port}.")
    host = host.strip("[]")
    try:
        listener = socket.create_server(
            (host, port),
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            backlog=2048,
            dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
        )
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use. Stop what is using it, or choose another with --port."
            ) from error
        raise CommandError(f"Cannot listen on {host} port {port}: {error}") from error
    # Accepted connections inherit this.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def lan_address() -> str | None:
    with contextlib.suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(ELSEWHERE)
        return str(probe.getsockname()[0])
    # A hotspot with no internet has no such route.
    with contextlib.suppress(OSError):
        addresses = socket.gethostbyname_ex(socket.gethostname())[2]
        return next((one for one in addresses if not one.startswith("127.")), None)
    return None


def print_banner(listener: socket.socket, setup_path: str) -> None:
    host, port = listener.getsockname()[:2]
    everywhere = ipaddress.ip_address(host).is_unspecified
    shown = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
    here = f"http://{shown}:{port}"
    lines = [f"Durban League is running at {here}/"]
    if settings.SITE_URL:
        lines.append(f"Players reach it at {settings.SITE_URL}/")
    elif everywhere and (lan := lan_address()):
        lines.append(f"On phones on the same Wi-Fi, open http://{lan}:{port}/")
    elif everywhere:
        lines.append(f"This machine is on no network yet. Phones will reach it on port {port}.")
    if setup_path:
        lines.append(f"This site has no admin yet. Make the first at {settings.SITE_URL or here}{setup_path}")
    print(*lines, "Press Ctrl+C to stop.", sep="\n", flush=True)
