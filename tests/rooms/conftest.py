import pytest


@pytest.fixture(autouse=True)
def _database(db):
    """Every test of rooms uses it."""
