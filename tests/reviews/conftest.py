import pytest

from tests.support.jobs import run_jobs
from tests.support.reviews import careless_match


@pytest.fixture
def match(ann):
    played = careless_match(ann)
    run_jobs()
    return played
