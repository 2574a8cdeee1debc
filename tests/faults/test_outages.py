"""What a player goes through when one thing breaks."""

import time
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest
import redis
from django.db import connection
from django.db.models import F

from games.live.screens import fragments
from games.live.tables.table import DATABASE_AWAY
from games.live.worker.watchdog import WAITING
from games.models import Entry, Match
from tests.factories import make_match, make_player
from tests.support.processes import wait_until
from tests.support.sockets import TableSocket

pytestmark = pytest.mark.long

Kind = Entry.Kind
TIMER = 7


def kinds(match):
    return list(match.entries.values_list("kind", flat=True))


def test_while_the_database_is_away_moves_are_refused_and_nobody_times_out(site):
    site.on_postgresql().serve(workers=2)
    # Enough tables that refusals would be slow, if each waited for the database in turn.
    matches = [make_match(make_player(), make_player(), timer=30) for _ in range(20)]
    people = [person for match in matches for person in site.seat(match, playing=False)]
    fast = make_match(make_player(), make_player(), timer=TIMER)
    people += site.seat(fast, playing=False)
    wait_until(lambda: all(person.sightings for person in people), what="everyone to sit down")
    deadline = fast.entries.last().due

    connection.close()
    site.postgresql.crash()
    movers = [person for person in people if person.on_turn]
    for person in movers:
        person.playing = True
    wait_until(lambda: all(person.refusals.count(DATABASE_AWAY) >= 3 for person in movers), 20, "refusals")
    wait_until(lambda: time.time() > deadline + 1, what="the turn to have run out")
    assert {person.furthest for person in people} == {0}

    site.postgresql.start()
    wait_until(lambda: all(person.furthest for person in people), what="the same moves to be taken")
    assert fast.entries.filter(kind=Kind.MOVE).first().actor == Entry.Actor.PLAYER
    before_the_move = kinds(fast)[: kinds(fast).index(Kind.MOVE)]
    assert Kind.TIMEOUT not in before_the_move


def test_a_short_outage_that_no_move_met_still_gives_a_fresh_timer(site):
    site.on_postgresql().serve()
    match = make_match(make_player(), make_player(), timer=60)
    mover, _ = site.seat(match, playing=False)
    wait_until(lambda: mover.on_turn, what="the first turn")

    connection.close()
    site.postgresql.crash()
    site.postgresql.start()
    wait_until(lambda: Kind.GRACE in kinds(match), what="a fresh timer")
    mover.playing = True
    wait_until(lambda: mover.furthest, what="the move")
    assert mover.refusals == []


def test_moves_cross_workers_while_redis_is_away_and_they_listen_again_after(site):
    site.on_postgresql().serve(workers=2)
    people = site.seat(make_match(make_player(), make_player()))
    site.redis.crash()
    wait_until(lambda: all(person.sent for person in people), what="each to see the other's move")

    site.redis.start()
    with redis.Redis.from_url(site.redis.url) as client:

        def listening():
            return [count for _, count in client.pubsub_numsub(*client.pubsub_channels("*workers"))]

        wait_until(lambda: listening() == [2], what="both workers to subscribe")


def test_after_a_restart_the_timer_is_full_and_no_bot_takes_the_seat_at_once(site):
    [server] = site.on_sqlite().serve().servers
    match = make_match(make_player(), bots=1, timer=TIMER)
    server.kill()
    # Long enough for the turn to run out, and too short for the table to wait for its players.
    match.entries.update(at=F("at") - 30, due=F("due") - 30)

    server.start()
    # With nobody connected: the table must not wait for a socket.
    wait_until(lambda: Kind.GRACE in kinds(match), what="a fresh timer")
    grace = match.entries.get(kind=Kind.GRACE)
    assert (grace.number, grace.due - grace.at) == (1, TIMER)

    wait_until(lambda: kinds(match).count(Kind.TIMEOUT) >= 2, what="two turns to run out")
    assert Kind.STAND_IN not in kinds(match)
    [person] = site.seat(match, playing=False)
    wait_until(lambda: person.on_turn, what="the seat to be theirs still")


def test_a_table_with_a_ruined_log_stops_no_other(site):
    site.on_sqlite().serve()
    one_round = {"bots": 1, "timer": 30, "end_by": "rounds", "end_at": 1}
    live, ended = (make_match(make_player(), **one_round) for _ in range(2))
    for match in (live, ended):
        match.entries.create(number=1, kind=Kind.MOVE, seat=0, actor="player", payload="fly", at=0, due=0)
    Match.objects.filter(pk=ended.pk).update(ended_at=F("started_at"))
    site.seat(live)
    wait_until(lambda: "MalformedMove" in site.servers[0].log, what="the ruined table to be tried")

    sound = make_match(make_player(), **one_round)
    [person] = site.seat(sound)
    wait_until(lambda: person.finished, 120, "the sound table to finish")
    wait_until(Match.objects.filter(pk=sound.pk, sequence=1).exists, what="it to be counted")


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="Only Linux limits another process's files.")
def test_a_full_disk_is_logged_once_shows_in_healthz_and_costs_no_turn(site):
    [server] = site.on_sqlite().serve().servers
    match = make_match(make_player(), make_player(), timer=30)
    mover, _ = site.seat(match, playing=False)
    wait_until(lambda: mover.on_turn, what="the first turn")

    [worker] = server.workers
    usual = worker.rlimit(psutil.RLIMIT_FSIZE)
    worker.rlimit(psutil.RLIMIT_FSIZE, (4096, usual[1]))
    mover.playing = True
    wait_until(lambda: mover.refusals.count(DATABASE_AWAY) >= 4, what="refusals")
    with pytest.raises(HTTPError, match="503"):
        build_opener(ProxyHandler({})).open(f"{server.url}/healthz")

    worker.rlimit(psutil.RLIMIT_FSIZE, usual)
    wait_until(lambda: mover.furthest and "The database is back" in server.log, what="play to go on")
    assert server.log.count("The database is away") == 1
    assert Kind.TIMEOUT not in kinds(match)


def test_while_postgresql_is_frozen_the_table_is_told_that_the_server_is_waiting(site):
    [server] = site.on_postgresql().serve().servers
    mover = make_player()
    match = make_match(mover, make_player(), timer=30)
    sockets = [TableSocket(server, match.room, mover), TableSocket(server, match.room)]
    for socket in sockets:
        site.stack.callback(socket.close)
        socket.next()

    parent = psutil.Process(site.postgresql.process.pid)
    parent.suspend()
    frozen = [parent, *parent.children()]
    try:
        for process in frozen:
            process.suspend()
        sockets[0].move("draw")
        for socket in sockets:
            socket.until(WAITING)
    finally:
        for process in frozen:
            process.resume()
    sockets[1].until(fragments.trouble(""))
    wait_until(lambda: Kind.GRACE in kinds(match), what="a fresh timer")
