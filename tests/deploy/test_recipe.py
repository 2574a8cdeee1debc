"""What deploy/install.sh refuses, on a made-up machine. `make test-vm` runs the whole of it."""

import hashlib
import re
import subprocess
import sys

import pytest

from tests.support.processes import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The installer is for Debian.")

PATHS = "HOME_DIR DATA SETTINGS UNITS COMMAND CADDYFILE OUR_CADDYFILE OS_RELEASE PYTHON"
DEBIANS_CADDYFILE = ":80 {}\n"
FRESH_MACHINE = f"""
set -euo pipefail
source "{ROOT}/deploy/small/checks.sh"
for name in {PATHS}; do declare "$name=$name"; done
printf 'ID=debian\\nVERSION_ID="13"\\n' >OS_RELEASE
OS_RELEASE=./OS_RELEASE PYTHON=./PYTHON
id() {{ echo 0; }}
uname() {{ echo x86_64; }}
getent() {{ false; }}
ss() {{ :; }}
df() {{ echo 5000; }}
systemctl() {{ echo 77; }}
check_systemd() {{ :; }}
dpkg-query() {{ echo " CADDYFILE {hashlib.md5(DEBIANS_CADDYFILE.encode()).hexdigest()}"; }}
listening() {{ eval "ss() {{ [[ \\$* != *:$1 ]] || echo 'users:((\\"$2\\",pid=$3,fd=6))'; }}"; }}
"""


@pytest.fixture
def on_a_machine(tmp_path):
    def run(script, *arguments):
        command = ["bash", "-c", FRESH_MACHINE + script, "bash", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return run


@pytest.mark.parametrize(
    "typed", ["cards.club.za", " Cards.Club.ZA\r", "https://cards.club.za/", "HTTP://cards.club.za."]
)
def test_a_domain_is_taken_as_people_type_it(on_a_machine, typed):
    assert on_a_machine('choose_domain "$1"', typed).stdout == "cards.club.za\n"


@pytest.mark.parametrize(
    "typed",
    ["", "cards", "10.1.2.3", "a.za/club", "a.za:8000", "a b.za", "a.za\nb.za", "é.za", "cards.example.org"],
)
def test_what_is_no_domain_is_refused(on_a_machine, typed):
    result = on_a_machine('choose_domain "$1"', typed)
    assert (result.returncode, result.stdout) == (1, "")
    assert "domain" in result.stderr


def test_an_upgrade_keeps_the_domain_and_refuses_another(on_a_machine, tmp_path):
    (tmp_path / "SETTINGS").write_text('#DURBAN_URL=https://old.za\nDURBAN_URL = "https://a.za/"\r\n')
    assert on_a_machine('choose_domain ""; choose_domain A.za').stdout == "a.za\na.za\n"
    assert "site is at a.za" in on_a_machine("choose_domain b.za").stderr


@pytest.mark.parametrize(
    "machine",
    [
        ":",
        f"printf '{DEBIANS_CADDYFILE}' >CADDYFILE; listening 80 caddy 77",
        "mkdir -p HOME_DIR/releases DATA; touch SETTINGS; printf 'import OUR_CADDYFILE\\nb.za' >CADDYFILE",
    ],
    ids=["fresh", "an unused Caddy", "its own"],
)
def test_a_fit_machine_is_accepted(on_a_machine, machine):
    result = on_a_machine(f"{machine}; check_machine")
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("machine", "reason"),
    [
        ("id() { echo 1000; }", "sudo"),
        ("echo ID=ubuntu VERSION_ID=24.04 >OS_RELEASE", "has ubuntu 24.04"),
        ("echo ID=debian VERSION_ID=11 >OS_RELEASE", "has debian 11"),
        ("uname() { echo armv7l; }", "64-bit"),
        ("ln -s /bin/false PYTHON", "Python 3.11"),
        ("mkdir HOME_DIR; touch HOME_DIR/pyvenv.cfg", "older recipe"),
        ("mkdir DATA", "DATA is there already"),
        ("getent() { true; }", "user or group"),
        ("echo 'blog.za {}' >CADDYFILE", "someone's own"),
        ("listening 443 nginx 5", "port 443, which nginx"),
        ("listening 80 caddy 5", "port 80, which caddy"),
        ("listening 8000 python3 5", "port 8000, which python3"),
        ("df() { echo '  300'; }", "has 300 MB"),
    ],
)
def test_an_unfit_machine_is_refused_with_the_reason(on_a_machine, machine, reason):
    result = on_a_machine(f"{machine}; check_machine")
    assert result.returncode == 1
    assert reason in result.stderr


def test_the_images_pg_dump_matches_composes_server():
    server = re.search(r"image: postgres:(\d+)", (ROOT / "deploy/compose.yaml").read_text())[1]
    assert f"postgresql-client-{server} " in (ROOT / "deploy/Dockerfile").read_text()
