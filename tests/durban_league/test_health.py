from types import SimpleNamespace

import pytest
from django.db import connection


def test_a_probe_is_answered_by_address_and_over_plain_http(db, client, settings):
    settings.ALLOWED_HOSTS = ["cards.example.org"]
    settings.SECURE_SSL_REDIRECT = True
    response = client.get("/healthz", headers={"host": "10.0.0.2:8000"})
    assert response.status_code == 200
    assert response.json() == {"database": "ok", "redis": "ok" if settings.REDIS_URL else "unused"}


def test_it_takes_no_post(client):
    assert client.post("/healthz").status_code == 405


def test_a_full_disk_is_a_database_that_is_down(db, client, monkeypatch):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL has a disk of its own.")
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=4096))
    response = client.get("/healthz")
    assert (response.status_code, response.json()["database"]) == (503, "down")
