import pytest


@pytest.fixture(autouse=True)
def _at_human_pace(settings):
    settings.PACE = 1.0
