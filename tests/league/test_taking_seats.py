"""Going from an event's page to a table and back, in one document and on one socket."""

import re
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from accounts.models import Player
from games import live
from games.league.events import states
from games.league.views import scene
from games.live.messaging import alerts
from tests.factories import make_player
from tests.support.league import make_club, make_event, play_game, play_table, started
from tests.support.sockets import alerts_of
from tests.support.table import expect_live


@pytest.mark.long
def test_a_seat_costs_no_request_and_no_socket_in_any_game(start_server, new_page, ann):
    start_server(env={"DURBAN_PACE": "1"})
    event = make_event(make_club(ann), ann, bots=True, timer=600)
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
    states.start_now(event, ann)
    match = dealt(1)
    # An event this small is refreshed at once, so its page may have had time to do that.
    assert set(asked) <= {f"/events/{event.pk}/live/"}
    assert [re.search(r'"action":"(\w+)"', one)[1] for one in sent if "ping" not in one] == ["arrive"]

    live.play_out(match)
    asked.clear()
    page.get_by_role("link", name="Back to the event").click()
    page.get_by_role("button", name="Ready").click()
    dealt(2)
    own = {f"/events/{event.pk}/{part}" for part in ("", "live/", "ready/")}
    assert set(asked) - own <= {f"{match.room.get_absolute_url()}after/"}
    assert len(sockets) == 1

    page.reload()
    dealt(2)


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
