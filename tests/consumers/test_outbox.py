"""Frames that wait for the server to take them."""

import asyncio

from games.consumers.outbox import UNSENT, Outbox
from games.live.worker.sockets import TRY_LATER


def sent_after(use):
    sent = []

    async def run():
        closed = asyncio.Event()

        async def send(message):
            sent.append(message.get("text") or message["code"])
            if message["type"] == "websocket.close":
                closed.set()

        use(Outbox(send))
        await asyncio.wait_for(closed.wait(), 20)

    asyncio.run(run())
    return sent


def test_frames_go_in_order_and_none_follows_the_close():
    def use(outbox):
        outbox.put("one")
        outbox.put("two")
        outbox.close(4001, "Goodbye.")
        outbox.put("three")

    assert sent_after(use) == ["one", "two", 4001]


def test_a_socket_that_falls_far_behind_is_closed_and_its_frames_are_dropped():
    def use(outbox):
        for _ in range(5):
            outbox.put("x" * (UNSENT // 3))

    assert sent_after(use) == [TRY_LATER]
