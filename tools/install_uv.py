"""Installs uv into .tools/ for the Makefile, with nothing but Python's standard library."""

import hashlib
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from urllib.request import urlopen

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / ".tools"


def fetch_pip() -> Path:
    """Debian's Python comes without pip. Its wheel, which uv.lock pins, runs as it is."""
    import tomllib

    packages = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    wheel = next(package for package in packages if package["name"] == "pip")["wheels"][0]
    try:
        with urlopen(wheel["url"], timeout=60) as response:
            content = response.read()
    except OSError as error:
        sys.exit(f"Cannot download pip ({error}). Install uv yourself, and run make again.")
    if f"sha256:{hashlib.sha256(content).hexdigest()}" != wheel["hash"]:
        sys.exit("The download of pip is not the one that uv.lock names.")
    TOOLS.mkdir(exist_ok=True)
    (TOOLS / "pip.whl").write_bytes(content)
    return TOOLS / "pip.whl"


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Durban League needs Python 3.11 or newer. Name one: make run PYTHON=python3.12")
    pip = ["-m", "pip"] if find_spec("pip") else [str(fetch_pip() / "pip")]
    print("Installing uv into .tools/", flush=True)
    options = ["--quiet", "--upgrade", "--disable-pip-version-check", "--only-binary=:all:"]
    sys.exit(subprocess.call([sys.executable, *pip, "install", *options, "--target", str(TOOLS), "uv"]))


if __name__ == "__main__":
    main()
