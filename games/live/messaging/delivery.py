"""Passing alerts and topics to this worker's sockets. Their frames are JSON; a table's are HTML."""

import asyncio
import json
from collections.abc import Sequence
from contextlib import suppress

from games.live.messaging import alerts, bulletins, topics
from games.live.worker import database
from games.live.worker.hub import Hub
from games.live.worker.sockets import Socket
from games.models.bulletin import Bulletin
from games.refusals import Refused

LOOK_EVERY = 1.0
TOPICS_A_SOCKET = 10
# Players whose alerts are read in one round. A crowd that is sent to its tables then arrives by degrees.
CHUNK = 20


async def deliver(hub: Hub) -> None:
    """One round. A single task makes them all, so an older state never overtakes a newer one."""
    inbox = hub.inbox
    if not inbox.behind:
        with suppress(TimeoutError):
            await asyncio.wait_for(inbox.has_news.wait(), LOOK_EVERY)
    inbox.has_news.clear()
    inbox.delivered, new = await database.read(bulletins.other_than, inbox.delivered)
    for bulletin in new:
        _pass_on(hub, bulletin)
    player_ids = [inbox.behind.pop() for _ in range(min(CHUNK, len(inbox.behind)))]
    try:
        frames = await database.read(_pending, player_ids) if player_ids else []
    except database.AWAY:
        inbox.behind.update(player_ids)
        raise
    for player_id, frame in zip(player_ids, frames, strict=True):
        for socket in hub.sockets.of(player_id):
            socket.show(frame)


def ask_for_alerts(hub: Hub, socket: Socket) -> None:
    if socket.player_id:
        hub.inbox.behind.add(socket.player_id)
        hub.inbox.has_news.set()


async def follow(hub: Hub, socket: Socket, signed_token: str) -> None:
    held = topics.read_token(signed_token, socket.player_id)
    if len(socket.topics | {held.topic}) > TOPICS_A_SOCKET:
        raise Refused(f"A page can follow {TOPICS_A_SOCKET} topics.")
    hub.sockets.follow(socket, held.topic)
    if await database.read(topics.may_have_changed, held):
        socket.show(_frame(topic=held.topic, html=""))


def show_followers(hub: Hub, topic: str, html: str = "") -> None:
    """Only those on this worker. `topics.publish` reaches them all."""
    frame = _frame(topic=topic, html=html)
    for socket in hub.sockets.following(topic):
        socket.show(frame)


def _pass_on(hub: Hub, bulletin: Bulletin) -> None:
    if bulletin.topic:
        show_followers(hub, bulletin.topic, bulletin.html)
    elif bulletin.html:
        frame = _frame(told=alerts.Alert(f"told-{bulletin.pk}", bulletin.html, bulletin.not_on)._asdict())
        for player_id in bulletin.player_ids:
            for socket in hub.sockets.of(player_id):
                socket.show(frame)
    else:
        hub.inbox.behind.update(filter(hub.sockets.of, bulletin.player_ids))


def _pending(player_ids: Sequence[int]) -> list[str]:
    return [_frame(pending=[alert._asdict() for alert in own]) for own in alerts.pending(player_ids).values()]


def _frame(**fields: object) -> str:
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))
