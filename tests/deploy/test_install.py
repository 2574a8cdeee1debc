"""The project as others install it, run from a folder that is not its own."""

import os
import re
import shutil
import subprocess

import pytest

from tests.support.commands import fetch, own_data
from tests.support.processes import ROOT, missing
from tests.support.server import Server


def uv(*arguments, **env):
    program = os.environ.get("UV") or shutil.which("uv") or missing("This needs uv: use `make test`.")
    subprocess.run([program, "--quiet", *arguments], cwd=ROOT, env=os.environ | env, check=True)


def wheel(folder):
    uv("build", "--out-dir", folder)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not (ROOT / ".git").exists():
        pytest.skip("This copy of the project is not a git clone.")
    return f"git+{ROOT.as_uri()}"


def files_in(folder):
    return {path for path in folder.rglob("*") if "__pycache__" not in path.parts}


@pytest.mark.skipif(os.name == "nt", reason="The user's data folder cannot be redirected on Windows.")
@pytest.mark.parametrize("source", [wheel, git_url])
@pytest.mark.long
def test_an_install_serves_pages_and_styles_and_keeps_its_data_at_home(tmp_path, source):
    venv, home = tmp_path / "venv", tmp_path / "home"
    home.mkdir()
    # The locked versions, with no extras, so that a new release elsewhere cannot fail this test.
    uv("sync", "--frozen", "--no-dev", "--no-install-project", UV_PROJECT_ENVIRONMENT=str(venv))
    uv("pip", "install", "--python", venv, "--no-deps", source(tmp_path / "dist"))
    uv("pip", "check", "--python", venv)
    installed = files_in(venv)

    env = own_data("", HOME=str(home), XDG_DATA_HOME="", DJANGO_SETTINGS_MODULE="durban_league.settings")
    with Server(env=env, program=[venv / "bin/durban-league"], cwd=home) as server:
        for path in ("/", "/rules/", "/accounts/login/", "/admin/login/"):
            page = fetch(server.url + path)
            assert page.status == 200
            assets = re.findall(r'"(/static/[^"#]+)', page.content.decode())
            assert {fetch(server.url + asset).status for asset in assets} == {200}

    assert [path.parent.name for path in home.rglob("db.sqlite3")] == ["durban-league"]
    assert files_in(venv) == installed
