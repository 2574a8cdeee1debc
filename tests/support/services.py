"""A PostgreSQL and a Redis of our own, on spare ports.

`python -m tests.support.services COMMAND...` runs a command with the suite pointed at a fresh pair.
"""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import psycopg
import pytest
import redis

from tests.support.processes import free_port, missing, wait_until


def postgresql_program(name):
    # Debian keeps the server's programs off PATH.
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = shutil.which("initdb") or (debian and debian[-1])
    if not initdb:
        missing("This needs PostgreSQL's server programs, such as Debian's package postgresql.")
    return Path(initdb).resolve().with_name(name)


def new_database(server_url, name):
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"DROP DATABASE IF EXISTS {name}")
        connection.execute(f"CREATE DATABASE {name}")
    return urlsplit(server_url)._replace(path=f"/{name}").geturl()


class Service:
    """`command` runs it in the foreground, `answers` asks if it is up, and `crash_signal` ends it at once."""

    user = None

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="durban-service-"))
        self.process = None

    def __enter__(self):
        try:
            self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        self.crash()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        log = self.folder / "log"
        with log.open("ab") as output:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, user=self.user, stdout=output, stderr=output
            )
        wait_until(lambda: self.process.poll() is not None or self.answers(), 60, type(self).__name__)
        assert self.process.poll() is None, log.read_text()

    def crash(self):
        if self.process:
            self.process.send_signal(self.crash_signal)
            self.process.wait()


class PostgreSQL(Service):
    # It refuses to run as root.
    user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    # No checkpoint and no goodbyes: it comes back by replaying its log.
    crash_signal = getattr(signal, "SIGQUIT", signal.SIGTERM)

    @property
    def url(self):
        return f"postgresql://durban@127.0.0.1:{self.port}/postgres"

    def new_database(self, name):
        return new_database(self.url, name)

    @contextlib.contextmanager
    def frozen(self):
        """Its connections stay open, and answer nothing."""
        parent = psutil.Process(self.process.pid)
        parent.suspend()
        family = [parent, *parent.children()]
        try:
            for process in family:
                process.suspend()
            yield
        finally:
            for process in family:
                process.resume()

    def prepare(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        options = ["--username=durban", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        command = [postgresql_program("initdb"), *options, "data"]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL)

    def command(self):
        # -F skips fsync, which matters only if the machine itself goes down.
        options = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-F", "-N", "200"]
        return [postgresql_program("postgres"), *options]

    def answers(self):
        try:
            psycopg.connect(self.url, connect_timeout=2).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Service):
    crash_signal = getattr(signal, "SIGKILL", signal.SIGTERM)

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    def prepare(self):
        if not shutil.which("redis-server"):
            missing("This needs redis-server on PATH, such as Debian's package redis-server.")

    def command(self):
        return ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def listeners(self):
        """How many workers hear each other's notices."""
        with redis.Redis.from_url(self.url) as client:
            return sum(count for _, count in client.pubsub_numsub(*client.pubsub_channels("*workers")))

    def answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.RedisError:
            return False


def main(command):
    try:
        with PostgreSQL() as database, Redis() as cache:
            env = os.environ | {"TEST_DATABASE_URL": database.url, "TEST_REDIS_URL": cache.url}
            return subprocess.call(command, env=env)
    except (pytest.skip.Exception, pytest.fail.Exception) as lack:
        return lack.msg


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
