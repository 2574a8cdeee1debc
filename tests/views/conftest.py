import pytest
from django.test import Client


@pytest.fixture(autouse=True)
def _database(db):
    """Every page uses it."""


@pytest.fixture
def browser():
    """`browser(player)` is a client logged in as them; `browser()` is a stranger's."""

    def open_browser(player=None, **options):
        client = Client(**options)
        if player:
            client.force_login(player)
        return client

    return open_browser
