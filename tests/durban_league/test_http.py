import brotli
import pytest
from django.conf import settings
from django.templatetags.static import static

from durban_league import assets
from durban_league.middleware import POLICY
from durban_league.server.limits import BODY_BYTES
from tests.support.commands import fetch


def test_static_files_come_compressed_and_are_cached_for_ever(server):
    response = fetch(server.url + static("css/base.css"), Accept_Encoding="gzip, br")
    assert brotli.decompress(response.content) == (settings.BASE_DIR / "static/css/base.css").read_bytes()
    assert "immutable" in response.headers["Cache-Control"]


def test_a_file_asked_for_without_its_hash_is_cached_briefly(server):
    assert "max-age=60" in fetch(server.url + "/static/css/base.css").headers["Cache-Control"]


def test_changing_any_file_changes_every_address(monkeypatch, tmp_path):
    monkeypatch.setattr(assets, "sources", lambda: {"module.js": tmp_path / "module.js"})
    versions = set()
    for text in ("one", "two"):
        (tmp_path / "module.js").write_text(text)
        versions.add(assets.version.__wrapped__())
    assert len(versions) == 2


def test_every_kind_of_response_carries_the_policy(server):
    for path in ("/", "/admin/login/", "/no/such/page/", "/healthz", "/static/css/base.css"):
        assert fetch(server.url + path).headers["Content-Security-Policy"] == POLICY
    assert "unsafe" not in POLICY


@pytest.mark.parametrize(("size", "status"), [(BODY_BYTES, 403), (BODY_BYTES + 1, 413)])
def test_a_body_over_the_limit_is_refused(server, size, status):
    assert fetch(server.url + "/admin/login/", data=b"x" * size).status == status
