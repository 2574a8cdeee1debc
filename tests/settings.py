"""The real settings, on scratch data whatever the developer's environment says.

TEST_DATABASE_URL and TEST_REDIS_URL point the suite at services of its own (see `make test-services`).
"""

import atexit
import os
import shutil
import sys
import tempfile

for name in list(os.environ):
    if name.startswith("DURBAN_") or name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
        del os.environ[name]

# Many container images set this, and each run, and each server in it, would compile all its imports again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

scratch = tempfile.mkdtemp(prefix="durban-tests-")
atexit.register(shutil.rmtree, scratch, ignore_errors=True)
os.environ.update(DURBAN_DATA_DIR=scratch, DURBAN_PACE="0")

if database_url := os.environ.get("TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = database_url
if redis_url := os.environ.get("TEST_REDIS_URL"):
    # A numbered database for each of pytest-xdist's processes.
    os.environ["REDIS_URL"] = f"{redis_url}/{os.environ.get('PYTEST_XDIST_WORKER', 'gw0')[2:]}"

from tests.support.server_settings import *  # noqa: E402, F403
from tests.support.server_settings import DATABASES  # noqa: E402

if not database_url:
    # The very file that a server on this data folder opens.
    DATABASES["default"]["TEST"] = {"NAME": str(DATABASES["default"]["NAME"])}
