"""Values that no form or query string should choke on."""

import os
from urllib.parse import urlencode

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

NASTY = ["", " ", "\0", "9" * 5000, "-1", "1e999", "NaN", "٣", "²", "[" * 2000, "<script>", "\u202e", "%s{0}"]
PLAUSIBLE = [
    "durban",
    "classic",
    "house",
    "none",
    "true",
    "false",
    "2",
    "8",
    "12",
    "32",
    "A",
    "points",
    "hard",
]
VALUES = st.one_of(
    st.sampled_from(NASTY), st.sampled_from(PLAUSIBLE), st.text(), st.binary(), st.integers(), st.floats()
)

arbitrary = settings(
    # PostgreSQL refuses more than SQLite does, so it gets the longer search.
    max_examples=40 if os.environ.get("TEST_DATABASE_URL") else 15,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def encoded(names):
    return st.lists(st.tuples(st.sampled_from(names), VALUES), min_size=1, max_size=4).map(urlencode)
