"""Frames that wait for another ASGI server to take them, and ours, which takes them at once."""

import asyncio

from games.consumers.outbox import UNSENT, outbox_for
from games.live.worker.sockets import TRY_LATER


def sent_after(use):
    sent = []

    async def run():
        closed = asyncio.Event()

        async def send(message):
            sent.append(message.get("text") or message["code"])
            if message["type"] == "websocket.close":
                closed.set()

        use(outbox_for({}, send))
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


def test_a_server_that_can_send_at_once_is_given_each_frame_at_once():
    sent = []
    outbox = outbox_for({"extensions": {"durban.send_now": {"send": sent.append}}}, None)
    outbox.put("one")
    outbox.close(4001, "Goodbye.")
    outbox.put("two")
    assert [message.get("text") or message["code"] for message in sent] == ["one", 4001]


def test_a_socket_that_falls_far_behind_is_closed_and_its_frames_are_dropped():
    def use(outbox):
        for _ in range(5):
            outbox.put("x" * (UNSENT // 3))

    assert sent_after(use) == [TRY_LATER]
