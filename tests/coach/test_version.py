from hashlib import sha256

from games import coach
from games.bots.hard.calibration import CALIBRATION
from games.bots.hard.network import WEIGHTS

# Add a row for each new version, and never change one: reviews are stored under it.
WEIGHTS_BY_VERSION = {
    6: "202a4a9c3c02c6ef",
    7: "8d661dfb77db53c5",
}


def test_new_weights_come_with_a_new_version_of_the_coach():
    digest = sha256(WEIGHTS.read_bytes() + CALIBRATION.read_bytes()).hexdigest()[:16]
    assert WEIGHTS_BY_VERSION.get(coach.VERSION) == digest, (
        f"Raise VERSION in games/coach/review.py, and add a row here with {digest}."
    )
