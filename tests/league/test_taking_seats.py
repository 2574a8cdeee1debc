"""Going from an event's page to a table and back, in one document and on one socket."""

import json
import re
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from accounts.models import Player
from games import live
from games.league.events import states
from games.league.models import Event
from games.league.views import scene
from games.live.messaging import alerts, topics
from games.players import bans
from tests.factories import make_player
from tests.support.league import make_club, make_event, play_game, play_table, started
from tests.support.sockets import TableSocket, alerts_of
from tests.support.table import expect_live


@pytest.mark.long
def test_a_seat_costs_no_request_and_no_socket_in_any_game(start_server, new_page, ann):
    start_server(env={"DURBAN_PACE": "1"})
    event = make_event(make_club(), ann, bots=True, timer=600)
    page, asked, sockets, sent = new_page(player=ann, viewport={"width": 360, "height": 640}), [], [], []
    page.on(
        "websocket", lambda socket: (sockets.append(socket), socket.on("framesent", lambda f: sent.append(f)))
    )
    with page.expect_response("**/table/") as shell:
        page.goto(event.get_absolute_url())
    shell.value.finished()
    page.on("request", lambda request: "/static/" in request.url or asked.append(urlsplit(request.url).path))

    def dealt(game):
        expect(page.locator("#event-banner")).to_contain_text(f"Game {game} of 3")
        expect(page.locator("#hand button").first).to_be_visible()
        expect_live(page)
        match = event.tables.get(game=game).match
        assert urlsplit(page.url).path == match.room.get_absolute_url()
        assert "BLANK" not in page.content()
        return match

    sent.clear()
    states.start_now(event, event.club.founder)
    match = dealt(1)
    # An event this small is refreshed at once, so its page may have had time to do that.
    assert set(asked) <= {f"/events/{event.pk}/live/"}
    assert [re.search(r'"action":"(\w+)"', one)[1] for one in sent if "ping" not in one] == ["arrive"]

    live.play_out(match)
    asked.clear()
    page.get_by_role("link", name="Back to the event").click()
    expect(page.locator("#standings .mine")).to_contain_text(ann.name)
    assert urlsplit(page.url).path == event.get_absolute_url()
    page.get_by_role("button", name="Ready").click()
    dealt(2)
    own = {f"/events/{event.pk}/{part}" for part in ("live/", "ready/")}
    assert set(asked) - own <= {f"{match.room.get_absolute_url()}after/"}
    assert len(sockets) == 1

    page.reload()
    dealt(2)


@pytest.fixture
def at_the_result(new_page, ann):
    """Ann's page at the end of her event's only game. Its clock can be wound on."""
    event = make_event(make_club(), ann, make_player(), games=1, timer=600)
    page = new_page(player=ann)
    page.clock.install()
    with page.expect_response("**/table/") as shell:
        page.goto(event.get_absolute_url())
        page.clock.fast_forward(1500)
    shell.value.finished()
    states.start_now(event, event.club.founder)
    expect(page.locator("#table[data-me]")).to_be_visible()
    live.play_out(event.tables.get().match)
    expect(page.locator("#back-to-event[data-going]")).to_be_visible()
    return page


def test_a_result_waits_for_a_lost_link_before_it_goes_back(at_the_result):
    page, table = at_the_result, at_the_result.url
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_contain_text("Connection lost")
    page.clock.fast_forward(8000)
    page.context.set_offline(False)
    expect_live(page)
    assert page.url == table
    page.clock.fast_forward(8000)
    expect(page.locator("#standings .mine")).to_be_visible()


def test_a_page_that_its_socket_leaves_blank_asks_for_itself(at_the_result, ann):
    page = at_the_result
    page.evaluate("WebSocket.prototype.send = () => {}")
    page.get_by_role("link", name="Back to the event").click()
    expect(page.get_by_text("Fetching the standings")).to_be_visible()
    bans.ban(ann)
    page.clock.fast_forward(5000)
    expect(page.get_by_text("it belongs to a private club")).to_be_visible()


def test_a_private_clubs_shell_is_for_its_members(client, club):
    address = f"/events/{make_event(club).pk}/table/"
    client.force_login(make_player())
    assert client.get(address).status_code == 404
    client.force_login(club.founder)
    assert "BLANK-STRIP" in client.get(address).text


def test_an_alerts_strip_has_its_players_own_place_and_only_a_member_gets_one(db):
    event = play_game(started(4))
    first, *_, last = [
        event.entrants.get(player=line.player_id).player for line in event.played_as.standings()
    ]
    assert "You are &lt;b&gt;1st&lt;/b&gt; of 4" in alerts_of(first)[0].html
    assert "Pause" not in alerts_of(first)[0].html
    event.club.members.filter(player=last).delete()
    assert 'data-strip=""' in alerts_of(last)[0].html


def test_alerts_take_no_more_queries_for_many_players_than_for_one(db):
    players = list(play_game(started(12)).entrants.values_list("player", flat=True))
    counts = []
    for some in (players[:1], players):
        with CaptureQueriesContext(connection) as queries:
            assert all(alerts.pending(some).values())
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_pages_that_share_a_crowds_standings_show_each_change_and_their_own_line(client, db, monkeypatch):
    monkeypatch.setattr(scene, "CROWD", 0)
    monkeypatch.setattr(scene, "SHARED_SECONDS", 10**9)
    monkeypatch.setattr(scene, "LINES", 2)
    event = started(8)

    def lines_for(player):
        client.force_login(player)
        return [row.player.name for row in client.get(event.get_absolute_url()).context["rows"]]

    assert lines_for(event.club.founder) == []
    play_table(event.tables.first())
    first, second, _, last = [Player.objects.get(pk=line.player_id) for line in event.played_as.standings()]
    assert lines_for(last) == [first.name, second.name, last.name]
    assert lines_for(first) == [first.name, second.name]
    first.username = "Renamed"
    first.save()
    assert lines_for(second)[0] == "Renamed"


def test_a_crowds_page_shows_a_players_own_result_before_it_is_published(client, db, monkeypatch):
    monkeypatch.setattr(scene, "CROWD", 0)
    monkeypatch.setattr(scene, "SHARED_SECONDS", 10**9)
    event = started(8)
    monkeypatch.setattr(topics, "version", lambda *topics: event.since)
    table = event.tables.first()
    client.force_login(table.seats.first().entrant.player)
    assert "Go to table" in client.get(event.get_absolute_url()).text
    play_table(table)
    page = client.get(event.get_absolute_url()).text
    assert ("Go to table" in page, page.count('class="mine"')) == (False, 1)


def plain_entrants(event):
    return [entrant.player for entrant in event.entrants.exclude(player=event.club.founder)]


def what_it_shows(html):
    varying = r'<title>.*?</title>|<input[^>]*csrfmiddlewaretoken[^>]*>|data-(topic-token|left)="[^"]*"'
    return re.sub(varying, "", html).split()


@pytest.mark.parametrize("crowd", [0, 40])
@pytest.mark.parametrize("played_as", ["league", "knockout", "partners"])
def test_a_socket_sends_an_entrant_just_what_they_would_fetch(client, db, monkeypatch, played_as, crowd):
    monkeypatch.setattr(scene, "CROWD", crowd)
    monkeypatch.setattr(scene, "LINES", 2)
    event = started(8, format=played_as)
    play_table(event.tables.first())
    players = plain_entrants(event)
    make_event(make_club(), players[0], name="Same time", starts_at=event.since)
    drawn = topics.draw(event.topic, [player.pk for player in players])
    for player in players:
        client.force_login(player)
        assert what_it_shows(drawn[player.pk]) == what_it_shows(client.get(f"/events/{event.pk}/live/").text)
    assert all(html.count('class="mine"') <= 1 for html in drawn.values())
    assert not any("Same time" in drawn[player.pk] for player in players[1:])


def test_a_socket_draws_an_event_only_for_members_who_play_in_it(db):
    event = started(4)
    plays, left, withdrew = plain_entrants(event)[:3]
    event.club.members.filter(player=left).update(left_at=event.since)
    event.entrants.filter(player=withdrew).update(withdrawn=True)
    asking = [player.pk for player in (plays, left, withdrew, event.club.founder, make_player())]
    assert list(topics.draw(event.topic, asking)) == [plays.pk]
    Event.objects.update(state="finished")
    assert topics.draw(event.topic, asking) == topics.draw(event.club.names_topic, asking) == {}


def test_a_crowds_return_takes_no_more_queries_than_one_players(db):
    event = started(8)
    for table in event.tables.all():
        play_table(table)
    players, counts = [player.pk for player in plain_entrants(event)], []
    for some in (players[:1], players):
        with CaptureQueriesContext(connection) as queries:
            assert len(topics.draw(event.topic, some)) == len(some)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_blank_part_is_sent_to_an_entrant_and_anyone_else_is_nudged_to_fetch_it(start_server):
    server, event = start_server(), started(4)
    for player, sent in ((plain_entrants(event)[0], True), (event.club.founder, False)):
        with closing(TableSocket(server, None, player)) as socket:
            socket.send("follow", token=topics.issue_token(event.topic, player.pk), blank=True)
            assert ('id="event-live"' in (json.loads(socket.until('"html"'))["html"] or "")) == sent
