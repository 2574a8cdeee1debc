"""Every run starts at the same moment, so that no test depends on the real hour, weekday or date.

The clock ticks on from there. The processes that tests start inherit the shift. Browsers, PostgreSQL,
OpenSSL and files' times keep the real clock, so never compare one of theirs with ours.
"""

import os
import sys
import time
from datetime import datetime

# A Wednesday noon, in the middle of a month and of a quarter.
START = datetime.fromisoformat("2027-02-17T12:00+02:00")


def shift():
    # time-machine imports pytest if it can, which would slow every server's start.
    pytest = sys.modules.setdefault("pytest", None)
    import time_machine

    if pytest is None:
        del sys.modules["pytest"]

    seconds = float(os.environ.setdefault("TEST_CLOCK_SHIFT", str(START.timestamp() - time.time())))
    clock = time_machine.travel(START.timestamp()).start()
    # It ticks from its first reading, so correct it afterwards, and all processes agree.
    behind = -time.time() + time_machine.escape_hatch.time.time()
    clock.shift(behind + seconds)
