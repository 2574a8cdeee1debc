"""Keeps a worker's threads together on one core, on Linux.

Only one of them runs Python at a time, so a second core adds nothing, and each handover of the GIL to it
starts from a cold cache. On a virtual machine that was a fifth of a busy worker's time.
"""

import asyncio
import contextlib
import os
import sys
import threading

import psutil

# Seconds between two choices of core, and how long the system gets to make each.
STAY, CHOOSE = 2.0, 0.02
# By their names' start. These hash passwords outside the GIL, or start processes that would inherit the core.
FREE_THREADS = ("heavy", "jobs")


async def keep_together() -> None:
    """The system still chooses the core, so that workers and other programs spread out."""
    if sys.platform != "linux":
        return
    allowed = os.sched_getaffinity(0)
    while len(allowed) > 1:
        _confine(threading.current_thread(), allowed)
        await asyncio.sleep(CHOOSE)
        chosen = {psutil.Process().cpu_num()}
        for thread in threading.enumerate():
            _confine(thread, allowed if thread.name.startswith(FREE_THREADS) else chosen)
        await asyncio.sleep(STAY)


def _confine(thread: threading.Thread, cores: set[int]) -> None:
    # The thread may have ended, or the cores may have been taken away.
    with contextlib.suppress(OSError):
        if thread.native_id and sys.platform == "linux":
            os.sched_setaffinity(thread.native_id, cores)
