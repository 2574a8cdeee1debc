"""The error pages, and what a phone needs to add the site to its home screen."""

import json
import struct

import pytest
from django.conf import settings
from django.template.loader import render_to_string
from django.test import Client
from pytest_django.asserts import assertContains


@pytest.mark.parametrize("page", ["400", "403", "404", "500"])
def test_an_error_page_needs_neither_a_request_nor_the_database(page):
    assert "Go to the home page" in render_to_string(f"{page}.html")


def test_a_form_with_no_token_is_explained(db):
    assertContains(Client(enforce_csrf_checks=True).post("/play/"), "out of date", status_code=403)


def test_the_manifest_is_linked_and_its_icons_have_the_sizes_it_claims(client, db):
    assertContains(client.get("/"), 'rel="manifest"')
    static = settings.BASE_DIR / "static"
    manifest = json.loads((static / "app.webmanifest").read_text())
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        width, height = struct.unpack(">II", (static / icon["src"]).read_bytes()[16:24])
        assert icon["sizes"] == f"{width}x{height}"
