import os
import runpy

import pytest

from tests.support.commands import manage, own_data
from tests.support.processes import ROOT


@pytest.fixture
def load(monkeypatch, tmp_path):
    def settings_with(**env):
        monkeypatch.setattr(os, "environ", os.environ | own_data(tmp_path, **env))
        return runpy.run_path(str(ROOT / "durban_league/settings.py"))

    return settings_with


def test_with_nothing_set_it_answers_any_name_and_trusts_no_proxy(load):
    settings = load()
    assert settings["ALLOWED_HOSTS"] == ["*"]
    assert settings["PROXY_COUNT"] == 0
    assert settings["SECURE_PROXY_SSL_HEADER"] is None
    assert settings["CHANNEL_LAYERS"] == {}
    assert "console" in settings["EMAIL_DELIVERY_BACKEND"]
    assert not settings["DEBUG"]


def test_days_turn_in_durban_unless_the_host_says_otherwise(load):
    assert load()["TIME_ZONE"] == "Africa/Johannesburg"
    assert load(DURBAN_TIME_ZONE="Europe/Berlin")["TIME_ZONE"] == "Europe/Berlin"


def test_a_public_address_is_the_only_name_and_the_sender_of_mail(load):
    settings = load(DURBAN_URL="https://Cards.Example.org/", EMAIL_URL="smtp+tls://me:p%40ss@mail.test:587")
    assert settings["ALLOWED_HOSTS"] == ["cards.example.org"]
    assert settings["PROXY_COUNT"] == 1
    assert "noreply@cards.example.org" in settings["DEFAULT_FROM_EMAIL"]
    assert "smtp" in settings["EMAIL_DELIVERY_BACKEND"]
    assert (settings["EMAIL_HOST_PASSWORD"], settings["EMAIL_USE_TLS"]) == ("p@ss", True)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DURBAN_PACE", "fast"),
        ("DURBAN_PACE", "nan"),
        ("DURBAN_PROXY_COUNT", "-1"),
        ("DURBAN_URL", "cards.example.org"),
        ("DURBAN_URL", "https://example.org/cards"),
        ("DURBAN_TIME_ZONE", "Durban"),
        ("DATABASE_URL", "mysql://me:hunter2@db/cards"),
        ("DATABASE_URL", "postgresql://me:hunter2@db:port/cards"),
        ("REDIS_URL", "localhost:6379"),
        ("EMAIL_URL", "smtp://me:hunter2@mail.test"),
    ],
)
def test_a_wrong_value_is_refused_by_name(load, name, value):
    with pytest.raises(SystemExit, match=name) as refusal:
        load(**{name: value})
    assert "hunter2" not in str(refusal.value)


def test_the_deployment_checks_are_clean_with_a_public_address(tmp_path):
    env = own_data(tmp_path, DURBAN_URL="https://cards.example.org")
    assert "no issues" in manage("check", "--deploy", env=env, check=True).stdout
