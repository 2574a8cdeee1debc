import pytest

from tests.factories import make_player
from tests.support.league import make_club


@pytest.fixture
def cat(db):
    return make_player("Cat")


@pytest.fixture
def club(ann, ben, cat):
    """Private, and founded by Ann."""
    return make_club(ann, ben, cat)
