"""A real `manage.py serve`, in a process of its own."""

import contextlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from django.conf import settings
from django.db import connection

from tests.support import prepared
from tests.support.processes import ROOT, free_port, wait_until


def suite_environment():
    """Points a command at the test database."""
    env = {"DJANGO_SETTINGS_MODULE": "tests.support.server_settings"}
    if connection.vendor == "postgresql":
        url = urlsplit(os.environ["TEST_DATABASE_URL"])
        env["DATABASE_URL"] = url._replace(path="/" + connection.settings_dict["NAME"]).geturl()
    return env


class Server:
    """A data folder that exists is given its static files ready made. In any other, the server makes them."""

    def __init__(self, *flags, env=None, program=(sys.executable, ROOT / "manage.py"), cwd=None):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.ws_url = f"ws://127.0.0.1:{self.port}"
        self.command = [*program, "serve", "--port", str(self.port), *flags]
        self.env = os.environ | (env or {})
        self.cwd = cwd
        self.process = None
        self.ready = False
        handle, name = tempfile.mkstemp(".log", dir=settings.DATA_DIR)
        os.close(handle)
        self._log = Path(name)

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
        print(self.log)

    @property
    def log(self):
        """All that it has printed, e-mails included."""
        return self._log.read_text(errors="replace")

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    @property
    def workers(self):
        return self._children("worker") or [psutil.Process(self.process.pid)]

    @property
    def job_process(self):
        return next(iter(self._children("job_process")), None)

    def _children(self, module):
        found = []
        for child in psutil.Process(self.process.pid).children():
            with contextlib.suppress(psutil.NoSuchProcess):
                if f"durban_league.server.{module}" in child.cmdline():
                    found.append(child)
        return found

    def start(self):
        if os.path.isdir(folder := self.env["DURBAN_DATA_DIR"]):
            prepared.copy_static_files(folder)
        before = len(self.log)
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, env=self.env, cwd=self.cwd, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(self.kill)
            wait_until(lambda: "Ctrl+C" in self.log[before:] or not self.running, 120, "the server to start")
            on_failure.pop_all()
        assert self.running, self.log[before:]
        self.ready = True
        return self

    def kill(self):
        """As `kill -9` on it and its workers."""
        self.ready = False
        if self.running:
            parent = psutil.Process(self.process.pid)
            for process in [parent, *parent.children(recursive=True)]:
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()

    def restart(self):
        """Comes back on the same port and data."""
        self.kill()
        return self.start()
