"""The real settings on the tests' clock, for the commands and servers that tests start."""

import gc

from durban_league.settings import *  # noqa: F403
from tests.support import clock

# Or every server that a test starts would make one.
DAILY_BACKUPS = False

clock.shift()
# At the default threshold, collecting takes a quarter of a process's start-up.
gc.set_threshold(50_000)
