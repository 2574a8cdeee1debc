import asyncio
import threading

from games.live.worker import database, sweeps
from games.models.outage import Heartbeat, beat


def test_the_heartbeat_and_counting_wait_for_no_other_work_in_a_worker(transactional_db, monkeypatch):
    let_go = threading.Event()
    monkeypatch.setattr(sweeps, "SWEEPS", {})
    sweeps.register_blocking("stuck", let_go.wait, 1)
    sweeps.register_blocking("beat", beat, 1)
    stuck_sweep, heartbeat = sweeps.SWEEPS

    async def beat_and_count():
        pools = (database.mark_present, database.request)
        stuck = asyncio.gather(stuck_sweep(None), *(run(let_go.wait) for run in pools))
        try:
            await asyncio.wait_for(heartbeat(None), 30)
            return await asyncio.wait_for(database.count(Heartbeat.objects.exists), 30)
        finally:
            let_go.set()
            await stuck

    assert asyncio.run(beat_and_count())
