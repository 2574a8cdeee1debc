from shutil import which

import pytest

from tests.support.processes import missing


@pytest.fixture(scope="session")
def native():
    """The tuner's C copy of the rules."""
    from tools.tune import native

    if not which(native.COMPILER):
        missing("Install a C compiler, such as gcc.")
    return native
