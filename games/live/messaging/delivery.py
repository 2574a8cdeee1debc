"""Passing alerts and topics to this worker's sockets. Their frames are JSON; a table's are HTML."""

import asyncio
import json
from contextlib import suppress

from django.utils import timezone

from games.live.messaging import alerts, bulletins, topics
from games.live.worker import database
from games.live.worker.hub import Hub
from games.live.worker.sockets import Socket
from games.models.bulletin import Bulletin
from games.refusals import Refused

POLL_SECONDS = 1.0
TOPICS_A_SOCKET = 10
# The most players served in one run. This also staggers a crowd that is sent to its tables.
CHUNK = 40


async def deliver(hub: Hub) -> None:
    """A sweep. Only this task sends alerts, so an older list never overtakes a newer one."""
    if not hub.alerts_wanted:
        with suppress(TimeoutError):
            await asyncio.wait_for(hub.has_news.wait(), POLL_SECONDS)
    hub.has_news.clear()
    hub.delivered, new = await database.read(bulletins.read_new, hub.delivered)
    if new:
        kept_since = timezone.now() - bulletins.KEPT
        hub.published = {topic: at for topic, at in hub.published.items() if at > kept_since}
    for bulletin in new:
        _deliver(hub, bulletin)
    player_ids = [hub.alerts_wanted.pop() for _ in range(min(CHUNK, len(hub.alerts_wanted)))]
    try:
        pending = await database.read(alerts.pending, player_ids) if player_ids else {}
    except database.AWAY:
        hub.alerts_wanted.update(player_ids)
        raise
    for player_id, own in pending.items():
        frame = _frame(pending=[alert._asdict() for alert in own])
        for socket in hub.sockets.of(player_id):
            socket.show(frame)


def ask_for_alerts(hub: Hub, socket: Socket) -> None:
    if socket.player_id:
        hub.alerts_wanted.add(socket.player_id)
        hub.has_news.set()


def follow(hub: Hub, socket: Socket, signed_token: str, *, blank: bool) -> None:
    topic, issued_at = topics.read_token(signed_token, socket.player_id)
    if len(socket.topics | {topic}) > TOPICS_A_SOCKET:
        raise Refused(f"A page can follow {TOPICS_A_SOCKET} topics.")
    hub.sockets.follow(socket, topic)
    if blank:
        hub.blanks[socket, topic] = None
        hub.has_blanks.set()
    # A bulletin that this worker has yet to read will reach the socket as it reaches any follower.
    elif topics.may_have_missed(issued_at, hub.published.get(topic)):
        socket.show(_frame(topic=topic))


async def fill_blanks(hub: Hub) -> None:
    """A sweep. Pages whose part is not drawn for them, for any reason, are nudged to fetch it."""
    await hub.has_blanks.wait()
    topic = next(iter(hub.blanks))[1]
    sockets = [socket for socket, its_topic in hub.blanks if its_topic == topic][:CHUNK]
    for socket in sockets:
        del hub.blanks[socket, topic]
    if not hub.blanks:
        hub.has_blanks.clear()
    drawn: dict[int, str] = {}
    try:
        drawn = await database.read(topics.draw, topic, {one.player_id for one in sockets if one.player_id})
    finally:
        for socket in sockets:
            if topic in socket.topics:
                socket.show(_frame(topic=topic, html=drawn.get(socket.player_id or 0)))


def nudge_followers(hub: Hub, topic: str) -> None:
    """Tell this worker's followers to fetch. `topics.publish` reaches those of every worker."""
    frame = _frame(topic=topic)
    for socket in hub.sockets.following(topic):
        socket.show(frame)


def _deliver(hub: Hub, bulletin: Bulletin) -> None:
    if bulletin.topic:
        hub.published[bulletin.topic] = max(
            bulletin.posted_at, hub.published.get(bulletin.topic, bulletin.posted_at)
        )
        nudge_followers(hub, bulletin.topic)
    elif bulletin.html:
        frame = _frame(told=alerts.Alert(f"told-{bulletin.pk}", bulletin.html, bulletin.not_on)._asdict())
        for player_id in bulletin.player_ids:
            for socket in hub.sockets.of(player_id):
                socket.show(frame)
    else:
        hub.alerts_wanted.update(filter(hub.sockets.of, bulletin.player_ids))


def _frame(**fields: object) -> str:
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))
