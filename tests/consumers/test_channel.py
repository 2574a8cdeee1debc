"""Alerts, topics and presence. The test's process has no hub, so it reaches the server as a job would."""

import json
from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.live.messaging import alerts, bulletins, presence, topics
from games.models import Bulletin
from tests.support.browser import session_key
from tests.support.browsing import Browsing
from tests.support.processes import wait_until
from tests.support.sockets import TableSocket


@pytest.fixture
def open_page(server):
    opened = []

    def open_socket(player=None):
        opened.append(TableSocket(server, None, player))
        opened[-1].drain()
        return opened[-1]

    yield open_socket
    for socket in opened:
        socket.close()


def follow(socket, topic, player=None):
    socket.send("follow", token=topics.issue_token(topic, player and player.pk))
    return socket.drain()


def test_a_player_is_told_on_every_page_and_only_what_was_committed(join, open_page, match, ann, ben):
    table, page, other = join(match, ann), open_page(ann), open_page(ben)
    with suppress(ZeroDivisionError), transaction.atomic():
        alerts.tell([ann.pk], "<p>Never</p>")
        raise ZeroDivisionError
    alerts.tell([ann.pk], "<p>Howzit</p>")
    for socket in (table, page):
        assert json.loads(socket.next())["told"]["html"] == "<p>Howzit</p>"
        assert socket.drain() == []
    assert other.drain() == []


def test_a_topic_reaches_its_followers_as_a_nudge(open_page, ann):
    member, stranger, elsewhere = open_page(ann), open_page(), open_page()
    assert follow(member, "cup", ann) == follow(stranger, "cup") == follow(elsewhere, "other") == []
    topics.publish("cup")
    for socket in (member, stranger):
        assert json.loads(socket.next()) == {"topic": "cup"}
    assert elsewhere.drain() == []


def test_a_page_that_may_have_missed_a_change_is_nudged_as_it_connects(open_page):
    early = open_page()
    follow(early, "shield")
    topics.publish("shield")
    early.until("shield")
    assert [json.loads(frame) for frame in follow(open_page(), "shield")] == [{"topic": "shield"}]


def test_a_topic_needs_a_token_of_ones_own(open_page, ann, ben):
    socket = open_page(ben)
    assert "someone else" in follow(socket, "private", ann)[0]
    for forged in ("private", "\ud800:x", topics.issue_token("private", None) + "x"):
        socket.send("follow", token=forged)
        assert "not a token" in socket.refusal()


def test_old_bulletins_are_dropped(db):
    Bulletin.objects.create(topic="old", posted_at=timezone.now() - timedelta(minutes=2))
    topics.publish("new")
    bulletins.drop_old()
    assert Bulletin.objects.get(topic__in=["old", "new"]).topic == "new"


def test_a_page_or_a_socket_marks_its_player_as_seen(server, open_page, ann, ben, settings):
    open_page(ann)
    Browsing(server, **{settings.SESSION_COOKIE_NAME: session_key(ben)}).get("/rules/")
    wait_until(lambda: Player.objects.filter(seen_at__gt=presence.online_since()).count() == 2)


def test_a_player_looks_at_a_table_until_their_tab_is_hidden(join, match, ann):
    socket = join(match, ann)
    wait_until(lambda: [seat.player for seat in presence.looking()] == [ann])
    socket.send("look", away=True)
    wait_until(lambda: not presence.looking().exists())
