import asyncio

import pytest

from games.live.worker import throttle


@pytest.fixture(autouse=True)
def _one_at_a_time(monkeypatch):
    monkeypatch.setattr(throttle, "AT_ONCE", 1)
    monkeypatch.setattr(throttle, "HEAD_START", 3600)


def run(work):
    return asyncio.run(asyncio.wait_for(work(), 30))


def test_work_goes_one_at_a_time_and_a_rush_in_one_lane_lets_another_through():
    steps = []

    async def note(name):
        steps.append(name)
        await asyncio.sleep(0)
        steps.append(name)

    pages, reads = throttle.throttled("pages", 6, note), throttle.throttled("reads", 3, note)

    async def rush():
        await asyncio.gather(*map(pages, "abcd"), *map(reads, "XY"))

    run(rush)
    assert "".join(steps) == "aaXXbbYYccdd"


def test_slow_work_holds_up_only_what_has_no_thread(monkeypatch):
    monkeypatch.setattr(throttle, "HEAD_START", 0)
    started = []

    async def meet():
        release = asyncio.Event()

        async def stuck(name):
            started.append(name)
            await release.wait()

        async def look():
            return list(started)

        pages, reads = throttle.throttled("pages", 2, stuck), throttle.throttled("reads", 1, look)
        waiting = asyncio.gather(*map(pages, "abc"))
        while len(await reads()) < 2:
            await asyncio.sleep(0)
        for _ in range(5):
            assert await reads() == ["a", "b"]
            await asyncio.sleep(0)
        release.set()
        await waiting

    run(meet)
    assert started == ["a", "b", "c"]


def test_work_that_fails_or_is_given_up_frees_its_place():
    async def go():
        pages = throttle.throttled("pages", 2, lambda work: work())
        running = asyncio.create_task(pages(asyncio.Event().wait))
        queued = asyncio.create_task(pages(asyncio.Event().wait))
        await asyncio.sleep(0)
        queued.cancel()
        running.cancel()
        with pytest.raises(ZeroDivisionError):
            await pages(lambda: 1 / 0)
        return await pages(lambda: asyncio.sleep(0, "through"))

    assert run(go) == "through"
