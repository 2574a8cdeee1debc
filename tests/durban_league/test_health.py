def test_a_probe_is_answered_by_address_and_over_plain_http(db, client, settings):
    settings.ALLOWED_HOSTS = ["cards.example.org"]
    settings.SECURE_SSL_REDIRECT = True
    response = client.get("/healthz", headers={"host": "10.0.0.2:8000"})
    assert response.status_code == 200
    assert response.json() == {"database": "ok", "redis": "ok" if settings.REDIS_URL else "unused"}


def test_it_takes_no_post(client):
    assert client.post("/healthz").status_code == 405
