import re
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from django.core.management import CommandError, call_command

from durban_league.server import network
from tests.support.commands import fetch, manage, own_data
from tests.support.processes import ROOT, free_port, wait_until
from tests.support.server import Server
from tests.support.services import PostgreSQL, Redis

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has neither signals nor workers.")


@posix
@pytest.mark.long
def test_a_first_start_makes_its_data_and_keeps_it_to_itself(tmp_path):
    data = tmp_path / "new" / "data"
    with Server(env=own_data(data)) as server:
        address, setup, stop = server.log.splitlines()
        assert (address, stop) == (f"Durban League is running at {server.url}/", "Press Ctrl+C to stop.")
        assert setup.startswith(f"This site has no admin yet. Make the first at {server.url}/setup/")
        assert fetch(setup.split()[-1]).status == 200
        assert fetch(server.url + "/admin/login/").status == 200
        key = (data / "secret-key").read_text()
        assert len(key) >= 50
        assert (data / "secret-key").stat().st_mode & 0o077 == 0

        second = manage("serve", "--port", 0, env=own_data(data))
        assert second.returncode == 1
        assert "Another server is already using the SQLite data" in second.stderr

        jobs = server.job_process
        server.process.kill()
        wait_until(lambda: not alive(jobs), what="the job process to end with its parent")
        server.restart()
        assert (data / "secret-key").read_text() == key

        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(20) == 0
        assert "Traceback" not in server.log


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(CommandError, match=f"Port {port} is already in use"):
            call_command("serve", port=port)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"workers": 2}, "Several workers need Redis"),
        ({"workers": 0}, "must be 1 or more"),
        ({"port": 70000}, "from 0 to 65535"),
    ],
)
def test_what_cannot_work_is_refused_with_the_reason(settings, options, reason):
    settings.REDIS_URL = ""
    with pytest.raises(CommandError, match=reason):
        call_command("serve", **options)


def test_a_data_folder_that_cannot_be_made_stops_serve_but_not_the_bots(tmp_path):
    (tmp_path / "file").touch()
    env = own_data(tmp_path / "file" / "data")
    assert "Cannot write to the data folder" in manage("serve", "--port", 0, env=env).stderr
    manage("arena", "easy", "normal", "--games", 2, env=env, check=True)


def test_an_absent_database_is_named_without_its_password(tmp_path):
    url = f"postgresql://durban:hunter2@127.0.0.1:{free_port()}/durban"
    result = manage("serve", "--port", 0, env=own_data(tmp_path, DATABASE_URL=url))
    assert result.returncode == 1
    assert "Cannot use the database at DATABASE_URL" in result.stderr
    assert "hunter2" not in result.stderr


def test_listening_everywhere_prints_the_address_for_phones(monkeypatch, capsys):
    monkeypatch.setattr(network, "lan_address", lambda: "192.168.1.20")
    with socket.socket() as listener:
        listener.bind(("0.0.0.0", 0))
        network.print_banner(listener, "")
        assert f"http://192.168.1.20:{listener.getsockname()[1]}/" in capsys.readouterr().out


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@posix
@pytest.mark.long
def test_a_dead_worker_is_replaced_and_none_outlives_the_parent(tmp_path):
    with (
        Redis() as redis,
        Server("--workers", "2", env=own_data(tmp_path, REDIS_URL=redis.url)) as server,
    ):
        first = server.workers
        assert len(first) == 2
        for worker in first:
            worker.kill()
        wait_until(lambda: len(set(server.workers) - set(first)) == 2, what="new workers")
        assert fetch(server.url + "/healthz").status == 200

        workers = [*server.workers, server.job_process]
        server.process.kill()
        wait_until(lambda: not any(map(alive, workers)), what="the workers to end")


@pytest.mark.long
def test_machines_that_start_together_migrate_in_turn(tmp_path):
    with PostgreSQL() as database, ThreadPoolExecutor() as threads:
        servers = [Server(env=own_data(tmp_path / name, DATABASE_URL=database.url)) for name in "ab"]
        try:
            for server in threads.map(Server.start, servers):
                assert fetch(server.url + "/healthz").status == 200
        finally:
            for server in servers:
                server.kill()


@pytest.mark.long
def test_runserver_shows_debug_pages_and_files_as_they_are_kept(tmp_path):
    server = Server(env=own_data(tmp_path))
    server.command = [sys.executable, ROOT / "manage.py", "runserver", str(server.port)]
    with server:
        assert b"DEBUG = True" in fetch(server.url + "/no/such/page/").content
        page = fetch(server.url + "/admin/login/").content.decode()
        sheet = re.search(r'href="(/static/[^"]+\.css)"', page)[1]
        assert "max-age=0" in fetch(server.url + sheet).headers["Cache-Control"]
