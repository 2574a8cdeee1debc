"""Templates and static files keep to the import contract's layers, and panels have a place."""

import re
import tomllib

import pytest
from django.apps import apps
from django.conf import settings
from django.template import Engine
from django.urls import get_resolver, is_valid_path

from games.web.panels import PANELS

ROOT = settings.BASE_DIR
FEATURES = {app.label for app in apps.get_app_configs() if app.name.startswith("games.")}
FILES = {
    path.relative_to(ROOT): path.read_text()
    for folder in ("templates", "static")
    for path in (ROOT / folder).rglob("*")
    if path.suffix in (".html", ".txt", ".css", ".js") and "vendor" not in path.parts
}


def depths():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
    layers = next(contract["layers"] for contract in contracts if contract.get("containers") == ["games"])
    return {name: depth for depth, layer in enumerate(layers) for name in re.findall(r"\w+", layer)}


def features_named(text):
    """Those whose tags it loads, whose files it names, or whose URLs it reverses or spells out."""
    named = set(re.findall(r"""["'/](\w+)/[\w/-]+\.(?:html|txt|css|js)["']""", text))
    for library in " ".join(re.findall(r"{% load (.*?) %}", text)).split():
        named.update(Engine.get_default().libraries[library].split(".")[1:2])
    routes = set(re.findall(r"""{% url ["'](\w+)""", text))
    for included in get_resolver("games.urls").url_patterns:
        if routes & included.reverse_dict.keys():
            named.add(included.urlconf_name.__name__.split(".")[1])
    for page in filter(None, map(is_valid_path, re.findall(r"""["'`](/[\w/-]+)""", text))):
        named.update(page.func.__module__.split(".")[1:2])
    return named & FEATURES


def test_a_file_names_only_its_own_feature_and_those_below():
    depth = depths()
    faults = [
        f"{path} names {named}"
        for path, text in FILES.items()
        for named in features_named(text) - {path.parts[1]}
        if path.parts[1] not in FEATURES or depth[named] <= depth[path.parts[1]]
    ]
    assert not faults


@pytest.mark.parametrize(
    "text",
    [
        "{% load static friends %}",
        '{% include "friends/who.html" %}',
        "{% static 'friends/friends.css' %}",
        "{% url 'friend_ask' handle %}",
        'href="/friends/"',
        'import "../friends/list.js";',
    ],
)
def test_each_way_of_naming_a_feature_is_seen(text):
    assert features_named(text) == {"friends"}


def test_every_panel_is_registered_and_has_a_place():
    places = {place for text in FILES.values() for place in re.findall(r'{% panels "(\w+)"', text)}
    shown = {f"templates/{template}" for place in places for _, template in PANELS[place]}
    assert shown == {str(path) for path in FILES if path.parent.name == "panels"}
