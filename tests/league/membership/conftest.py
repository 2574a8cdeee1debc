import pytest

from games.league.membership import listing
from tests.support.membership import NAME


@pytest.fixture
def sam(club, ann):
    """A player who is listed by name."""
    listing.add_pasted(club, ann, NAME)
    return club.members.get(listed=True).player
