import logging

import pytest

from common.logs import OneLine


@pytest.fixture
def lines(caplog):
    return lambda: [OneLine().format(record) for record in caplog.records]


@pytest.mark.parametrize(
    "path",
    [
        "/accounts/password/reset/key/1-SECRET/",
        "/accounts/password/mistyped/SECRET/é",
        "/t/SECRET/",
        "/m/SECRET/record.json",
    ],
)
def test_a_path_is_logged_without_its_token(db, client, lines, path):
    client.handler.enforce_csrf_checks = True
    client.post(path + "?token=SECRET")
    assert path.split("/")[1] + "/" in lines()[0]
    assert "SECRET" not in "".join(lines())


def test_daphne_names_a_connection_without_its_path(lines):
    logging.getLogger("daphne.server").warning("Killed %s", "<WebRequest method=GET uri=/t/SECRET/ at 1>")
    assert lines()[0].endswith("Killed <WebRequest method=GET at 1>")


def test_an_error_is_one_line_without_the_row_that_failed(lines):
    try:
        raise ValueError("violates a constraint\nDETAIL: Failing row contains (SEED)")
    except ValueError:
        logging.getLogger("games").exception("Two\nlines")
    [line] = lines()
    assert "Two lines: ValueError: violates a constraint at common/test_logs.py:" in line
    assert "SEED" not in line
    assert "\n" not in line


def test_a_visitor_cannot_put_an_escape_in_the_log(db, client, lines):
    client.get("/%1B[2J%E2%80%AE%C2%9Bé")
    assert lines()[0].endswith(r"/\x1b[2J\u202e\x9bé")
