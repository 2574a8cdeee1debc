"""Static files, served from /static/HASH/ and cached for ever.

The hash covers the whole set and sits in the folder's name, not the file's. So nothing is rewritten, and
relative references just work: a stylesheet's fonts, and modules that import each other.
"""

import functools
import hashlib
import re
import shutil
import tempfile
from pathlib import Path
from typing import Any
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from common.middleware import POLICY

VERSION = re.compile(r"[0-9a-f]{12}")
# The previous version stays, for workers of the last release that are still running.
VERSIONS_KEPT = 2
RESPONSES_KEPT = 500


def sources() -> dict[str, Path]:
    found: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([".*", "*~"]):
            found.setdefault(Path(name).as_posix(), Path(storage.path(name)))
    return found


@functools.cache
def version() -> str:
    digest = hashlib.sha256()
    for name, path in sorted(sources().items()):
        digest.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:12]


class VersionedStorage(StaticFilesStorage):
    def __init__(self) -> None:
        super().__init__(base_url=None if settings.DEBUG else f"{settings.STATIC_URL}{version()}/")
        # A page names thirty files, and working out an address is slow.
        self.url = functools.lru_cache(1024)(self.url)  # type: ignore[method-assign]


def collect() -> Path:
    """The folder of this version's files and their compressed copies, made if it is not there yet."""
    root = Path(settings.STATIC_ROOT)
    folder = root / version()
    if folder.is_dir():
        return folder
    root.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=root) as scratch:
        draft = Path(scratch, "draft")
        for name, source in sources().items():
            copy = draft / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
            # Brotli takes seconds over the admin's files, which no player downloads.
            compressor = Compressor(use_brotli=not name.startswith("admin/"), use_zstd=False, quiet=True)
            if compressor.should_compress(name):
                compressor.compress(copy)
        try:
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():  # otherwise another process got there first
                raise
    versions = [path for path in root.iterdir() if VERSION.fullmatch(path.name)]
    for old in sorted(versions, key=lambda path: path.stat().st_mtime)[:-VERSIONS_KEPT]:
        shutil.rmtree(old, ignore_errors=True)
    return folder


def _secure(headers: Headers, path: str, url: str) -> None:
    headers["Content-Security-Policy"] = POLICY
    headers["X-Content-Type-Options"] = "nosniff"


def in_front_of(application: Any) -> Any:
    """Serves the files before Django sees the request. In development they come from their source folders."""
    prefix = f"{settings.STATIC_URL}{version()}/"
    server = ServeStaticASGI(
        application,
        allow_all_origins=False,
        autorefresh=settings.DEBUG,
        max_age=0 if settings.DEBUG else 60,
        immutable_file_test=lambda path, url: url.startswith(prefix),
        add_headers_function=_secure,
    )
    if settings.DEBUG:
        for finder in finders.get_finders():
            for storage in getattr(finder, "storages", {}).values():
                server.add_files(storage.location, settings.STATIC_URL)
    else:
        folder = collect()
        server.add_files(folder, prefix)
        server.add_files(folder, settings.STATIC_URL)
    return server if settings.DEBUG else _cached(server, prefix)


def _cached(server: Any, prefix: str) -> Any:
    """Keeps responses in memory. ServeStatic starts a thread for each file that it sends: the 40 or so files
    of a first visit take 32 ms of CPU that way, and 0.2 ms from here."""
    responses: dict[tuple[str, bytes], list[Any]] = {}

    async def application(scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        plain = scope["method"] == "GET" and not any(name.startswith((b"if-", b"range")) for name in headers)
        if not (plain and scope["path"].startswith(prefix)):
            await server(scope, receive, send)
            return
        key = (scope["path"], headers.get(b"accept-encoding", b""))
        if key not in responses:
            messages: list[Any] = []

            async def keep(message: Any) -> None:
                messages.append(message)

            await server(scope, receive, keep)
            if len(responses) >= RESPONSES_KEPT:
                responses.clear()
            if messages and messages[0]["status"] == 200:
                responses[key] = messages
        for message in responses.get(key) or messages:
            await send(message)

    return application
