import brotli
import pytest
from django.conf import settings
from django.templatetags.static import static

from common import assets
from common.middleware import POLICY, no_null_characters
from durban_league.server.limits import BODY_BYTES, UPLOAD_BYTES
from tests.support.commands import fetch


def test_static_files_come_compressed_and_are_cached_for_ever(server):
    response = fetch(server.url + static("web/base.css"), Accept_Encoding="gzip, br")
    assert brotli.decompress(response.content) == (settings.BASE_DIR / "static/web/base.css").read_bytes()
    assert "immutable" in response.headers["Cache-Control"]


def test_a_file_asked_for_without_its_hash_is_cached_briefly(server):
    assert "max-age=60" in fetch(server.url + "/static/web/base.css").headers["Cache-Control"]


def test_changing_any_file_changes_every_address(monkeypatch, tmp_path):
    monkeypatch.setattr(assets, "sources", lambda: {"module.js": tmp_path / "module.js"})
    versions = set()
    for text in ("one", "two"):
        (tmp_path / "module.js").write_text(text)
        versions.add(assets.version.__wrapped__())
    assert len(versions) == 2


def test_every_kind_of_response_carries_the_policy(server):
    for path in ("/", "/admin/login/", "/no/such/page/", "/healthz", "/static/web/base.css"):
        assert fetch(server.url + path).headers["Content-Security-Policy"] == POLICY
    assert "unsafe" not in POLICY


@pytest.mark.parametrize(("size", "status"), [(BODY_BYTES, 403), (BODY_BYTES + 1, 413)])
def test_a_body_over_the_limit_is_refused(server, size, status):
    assert fetch(server.url + "/admin/login/", data=b"x" * size).status == status


def multipart(fields):
    part = '--b\r\nContent-Disposition: form-data; name="{}"\r\n\r\n{}\r\n'
    return ("".join(part.format(*field) for field in fields) + "--b--\r\n").encode()


def log_in(server, body, kind):
    token = "x" * 32
    headers = {"Cookie": f"{settings.CSRF_COOKIE_NAME}={token}", "X-CSRFToken": token, "Content-Type": kind}
    return fetch(server.url + "/accounts/login/?next=/rules/", data=body, **headers)


def test_a_multipart_form_is_read_only_if_it_is_small(server):
    kind = 'multipart/form-data; charset=rot13; boundary="b"'
    assert 'value="Zoë"' in log_in(server, multipart([("login", "Zoë")]), kind).content.decode()
    # Earlier versions of Django can read this header, and later ones raise TypeError.
    assert log_in(server, multipart([('a"; name*0*=b; name*="c', "")]), kind).status in (200, 400)
    refusal = log_in(server, multipart([("a", "")] * 15_000), kind)
    assert (refusal.status, refusal.content) == (413, b"That request is over the limit of 32 KB.")


@pytest.mark.parametrize("claim", ["charset=rot13", "charset=punycode", "charset=utf-16", "a*=nothing''%41"])
def test_a_form_is_read_as_utf_8_whatever_it_claims(server, claim):
    page = log_in(server, b"login=Zo%C3%AB", f"application/x-www-form-urlencoded; {claim}")
    assert 'value="Zoë"' in page.content.decode()


def test_no_view_meets_a_null_character_in_an_address_or_a_cookie(rf):
    request = no_null_characters(lambda request: request)(
        rf.get("/a%00/?b=%00", HTTP_COOKIE=r'c="\000"; d=1')
    )
    assert (request.path_info, request.GET["b"], request.COOKIES) == ("/a\ufffd/", "\ufffd", {"d": "1"})


def test_a_root_path_that_daphne_cannot_read_is_ignored(server):
    assert fetch(server.url + "/", Daphne_Root_Path="é").status == 200


def test_a_form_that_takes_a_file_takes_a_large_body_in_a_few_parts(server):
    token = "x" * 32
    headers = {"Cookie": f"{settings.CSRF_COOKIE_NAME}={token}", "X-CSRFToken": token}
    headers["Content-Type"] = "multipart/form-data; boundary=b"
    for parts, size, status in ((1, 2 * BODY_BYTES, 404), (1, UPLOAD_BYTES, 413), (500, 100, 400)):
        body = multipart([("cells", "x" * size)] * parts)
        assert fetch(server.url + "/clubs/none/import/", data=body, **headers).status == status
