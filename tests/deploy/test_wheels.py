"""`make run` needs no compiler: all that the lock installs has a wheel for each of these systems."""

import tomllib

import pytest
from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

from tests.support.processes import ROOT

PACKAGES = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]


def linux(machine):
    return [f"manylinux_2_{glibc}_{machine}" for glibc in range(5, 29)]


SYSTEMS = {
    ("linux", "x86_64"): linux("x86_64"),
    ("linux", "aarch64"): linux("aarch64"),
    ("darwin", "x86_64"): list(tags.mac_platforms((13, 0), "x86_64")),
    ("darwin", "arm64"): list(tags.mac_platforms((14, 0), "arm64")),
    ("win32", "AMD64"): ["win_amd64"],
}


def installed(need, environment, found):
    if "marker" in need and not Marker(need["marker"]).evaluate(environment):
        return
    [package] = [
        one
        for one in PACKAGES
        if one["name"] == need["name"] and one["version"] == need.get("version", one["version"])
    ]
    extras = [more for extra in need.get("extra", []) for more in package["optional-dependencies"][extra]]
    own = [] if package["name"] in found else package.get("dependencies", [])
    found[package["name"]] = package
    for more in own + extras:
        installed(more, environment, found)


@pytest.mark.parametrize("minor", range(11, 16))
@pytest.mark.parametrize(("system", "machine"), SYSTEMS)
def test_every_compiled_package_has_a_wheel(system, machine, minor):
    environment = {
        "sys_platform": system,
        "platform_machine": machine,
        "os_name": "nt" if system == "win32" else "posix",
        "python_full_version": f"3.{minor}.0",
        "python_version": f"3.{minor}",
    }
    platforms = SYSTEMS[system, machine]
    usable = {
        *tags.cpython_tags((3, minor), [f"cp3{minor}"], platforms),
        *tags.compatible_tags((3, minor), f"cp3{minor}", platforms),
    }
    found = {}
    installed({"name": "durban-league"}, environment, found)
    assert "twisted" in found
    # A package with no wheels at all is plain Python, published as source.
    lacking = [
        name
        for name, package in found.items()
        if (wheels := [wheel["url"].rpartition("/")[2] for wheel in package.get("wheels", [])])
        and not any(usable & parse_wheel_filename(wheel)[3] for wheel in wheels)
    ]
    assert lacking == []
