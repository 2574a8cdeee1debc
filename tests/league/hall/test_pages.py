"""The console, the door and the television, and who may use them."""

import pytest
from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect

from accounts.models import Player
from games.league.hall import door, urls
from games.league.membership import clubs, members
from games.league.models import Entrant, Event, EventSeat, EventTable, Member
from games.web.qr import qr_picture
from tests.factories import make_guest, make_player
from tests.support.browser import assert_accessible
from tests.support.hall import hall_night, seat_next, seated_in_a_hall
from tests.support.league import make_club, make_event, seated

pytestmark = pytest.mark.django_db

ANYONES = {"event_here", "event_here_qr", "event_gone"}


def stored():
    models = (Event, Entrant, EventTable, EventSeat, Member)
    return [Player.objects.count(), *(list(model.objects.order_by("pk").values()) for model in models)]


def client_of(player):
    client = Client()
    if player:
        client.force_login(player)
    return client


def test_only_an_organiser_runs_the_night_and_a_get_changes_nothing(club, ann, ben, cat):
    event, removed = seated_in_a_hall([ben, cat], club), make_player()
    members.remove(members.join(club, removed, club.invitation), ann)
    people = {None: 404, make_guest("Sam"): 404, removed: 404, make_club().founder: 404, ben: 403}
    clients, organiser = {client_of(one): status for one, status in people.items()}, client_of(ann)
    form = {"here": ann.pk, "name": "Zed", "nickname": "Zed", "game": 2, "games": 4, "to": "online"}
    before = stored()
    for route in urls.urlpatterns:
        path = reverse(route.name, args=[event.pk])
        for client, status in clients.items():
            if status == 404 or route.name not in ANYONES:
                answers = {client.get(path).status_code, client.post(path, form).status_code}
                assert answers - {405} == {status}, route.name
        assert organiser.get(path).status_code in (200, 405), route.name
    assert stored() == before


def test_the_doors_code_lets_a_newcomer_in_with_one_tap(client, club, ann, ben):
    event = hall_night([], club)
    plain = reverse("event_here", args=[event.pk])
    path, picture = f"{plain}?invitation={club.invitation}", reverse("event_here_qr", args=[event.pk])
    assert client_of(ben).get(picture).content == qr_picture(f"http://testserver{path}").content
    assert "I’m here" in client.get(path).text
    assert "has that name" in client.post(path, {"nickname": "ben"}).text
    assert not event.entrants.exists()
    assert "You’re here" in client.post(path, {"nickname": "Sam"}, follow=True).text
    assert event.entrants.get().in_the_hall
    client.post(reverse("event_gone", args=[event.pk]))
    assert not event.entrants.get().in_the_hall
    clubs.replace_invitation(club, ann)
    assert Client().post(path, {"nickname": "Zed"}).status_code == 404
    clubs.edit(club, ann, open=True)
    assert Client().get(picture).content == qr_picture(f"http://testserver{plain}").content


@pytest.mark.parametrize(
    ("name", "form", "said"),
    [
        ("event_hall_seat", {"game": "9" * 30}, "is not a number"),
        ("event_hall_seat", {"game": "3"}, "no game 3"),
        ("event_hall_seat", {"game": "2"}, "has no result yet"),
        ("event_hall_swap", {"player": "1"}, "exactly two"),
        ("event_hall_seat_again", {"shown": "old"}, "tables changed"),
        ("event_hall_walk_in", {"name": " "}, "name"),
        ("event_hall_end", {}, "has no"),
        ("event_switch", {"to": "moon"}, "Choose online or a hall"),
    ],
)
def test_a_bad_form_says_why_and_changes_nothing(club, ann, ben, name, form, said):
    event, client = seated_in_a_hall([ann, ben], club), client_of(ann)
    before = stored()
    page = client.post(reverse(name, args=[event.pk]), form, follow=True)
    assert [said in str(message) for message in page.context["messages"]] == [True]
    assert stored() == before


def test_pages_say_who_sits_where_and_nothing_of_clocks(club, ann, ben):
    event, client = hall_night([ann, ben], club, bots=True), client_of(ann)
    door.walk_in(event, ann, "Gogo O'Neil")
    (table,) = seat_next(event)
    for name in ("event", "event_hall", "event_television", "event_manage", "event_switch"):
        text = client.get(reverse(name, args=[event.pk])).text
        assert "Gogo O&#x27;Neil" in text, name
        for words in ('role="timer"', "time is up", "by itself", "s a turn", "Bots fill"):
            assert words not in text, name
    assert (
        reverse("table_result", args=[event.pk, table.seating]) in client.get(event.get_absolute_url()).text
    )


def test_an_organiser_runs_a_night_by_its_forms(club, ann, ben, cat):
    event, client = make_event(club, games=1, seats=2), client_of(ann)

    def send(route, **form):
        page = client.post(reverse(route, args=[event.pk]), form, follow=True)
        event.refresh_from_db()
        return page

    send("event_enter_members", player=[ben.pk, cat.pk])
    assert "Tick everyone who entered" in send("event_switch", to="hall").text
    send("event_hall_ticks", here=[ann.pk, ben.pk, cat.pk])
    assert "is here" in send("event_hall_walk_in", name="  Gogo  Dlamini").text
    send("event_hall_seat", game=1)
    (one, stays), (other, _) = seated(event)
    send("event_hall_swap", player=[one.pk, other.pk])
    assert seated(event)[0] == {other, stays}
    assert "Tables 1, 2 still owe a result" in send("event_hall_add_game", games=2).text
    assert "score 0: <bdi>Gogo Dlamini</bdi>." in client.get(reverse("event_switch", args=[event.pk])).text
    send("event_hall_seat", game=2, **{"despite-owing": "yes"})
    assert "No game counted" in send("event_hall_end", shown=2).text
    assert (event.state, event.tables.void().count()) == ("finished", 4)
    assert send("event_hall_ticks", gone=ben.pk).json() == {"refused": "This event is over."}


def test_ticks_outlast_a_lost_signal_a_reload_and_another_organisers_ticks(new_page, club, ann, ben, cat):
    event = hall_night([], club)
    page = new_page(player=ann, viewport=(360, 640))
    page.goto(reverse("event_hall", args=[event.pk]))
    page.route("**/ticks/", lambda route: route.abort())
    for name in ("Ann", "Ben", "Cat"):
        page.get_by_label(name, exact=True).check()
    page.get_by_label("Ben").uncheck()
    expect(page.get_by_text("Your ticks wait on this phone")).to_be_visible()
    page.reload()
    page.get_by_label("Find or add a name").fill("dla")
    gogo = door.walk_in(event, ann, "Gogo Dlamini")
    expect(page.get_by_label("Gogo Dlamini")).to_be_checked()
    expect(page.locator("#names label:visible")).to_have_count(1)
    expect(page.get_by_text("Who is here: 3 of 4")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Seat game 1").click()
    page.unroute("**/ticks/")
    expect(page.get_by_text("You’re at table 1")).to_be_visible()
    assert seated(event, 1) == [{ann, cat, gogo}]


@pytest.mark.parametrize(("key", "warned"), [("league", True), ("partners", False)])
def test_the_console_warns_if_the_standings_would_seat_a_game_without_a_result(club, ann, key, warned):
    event = hall_night(4, club, format=key)
    for _ in range(2):
        seat_next(event)
    page = client_of(ann).get(reverse("event_hall", args=[event.pk])).text
    assert "counts when it comes" in page
    assert ("seated by the standings without it" in page) == warned
