import asyncio
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from durban_league.server import one_core


@pytest.mark.skipif(sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="Linux, on two cores")
def test_a_workers_threads_share_a_core_but_heavy_ones_have_them_all(monkeypatch):
    allowed = os.sched_getaffinity(0)

    async def cores_after_a_choice(pools):
        threads = [
            threading.current_thread(),
            *(pool.submit(threading.current_thread).result() for pool in pools),
        ]
        monkeypatch.setattr(threading, "enumerate", lambda: threads)
        keeping = asyncio.create_task(one_core.keep_together())
        while os.sched_getaffinity(0) == allowed:
            await asyncio.sleep(0)
        keeping.cancel()
        return [os.sched_getaffinity(thread.native_id) for thread in threads]

    # The loop has a thread of its own, so that the tests' thread keeps its cores.
    with (
        ThreadPoolExecutor(1) as main,
        ThreadPoolExecutor(1, "page") as pages,
        ThreadPoolExecutor(1, "heavy") as slow,
    ):
        loop, page, heavy = main.submit(
            asyncio.run, asyncio.wait_for(cores_after_a_choice([pages, slow]), 20)
        ).result()
    assert (len(loop), page, heavy) == (1, loop, allowed)
