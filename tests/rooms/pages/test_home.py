import pytest
from django.core.cache import cache
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from accounts.models import Player
from games import rooms
from games.engine import DURBAN
from games.models import Room
from games.rooms.views import tables
from tests.factories import make_guest, make_match, make_room
from tests.support.results import BOT, ended


def test_play_now_makes_a_guest_and_deals_with_no_form(client):
    response = client.post("/play/")
    room = Room.objects.get()
    assertRedirects(response, f"/t/{room.code}/")
    assert (room.phase, room.rules, room.size, room.timer) == ("playing", DURBAN, 4, None)
    assert room.owner.is_guest


def test_pressing_play_now_again_keeps_the_same_guest(client):
    client.post("/play/")
    client.post("/play/")
    assert (Player.objects.count(), Room.objects.count()) == (1, 2)


def test_play_now_takes_a_choice_of_game_and_bots(client):
    client.post("/play/", {"preset": "classic", "size": "3", "length": "100-points", "level": "hard"})
    room = Room.objects.get()
    assert (room.rules.preset, room.rules.end_at) == ("classic", 100)
    assert [seat.bot_level for seat in room.seats.all()] == ["", "hard", "hard"]


def test_too_many_seats_is_explained_and_makes_no_guest(client):
    response = client.post("/play/", {"size": "13", "length": "3-rounds"})
    assertContains(response, "Seats: pick one of the choices shown.")
    assertContains(response, '<option value="3-rounds" selected>')
    assert not Player.objects.exists()


def test_a_code_leads_to_its_room_without_taking_a_seat(client):
    room = make_room()
    assertRedirects(client.get("/join/", {"code": f" {room.code.lower()} "}), f"/t/{room.code}/")
    assert room.seats.count() == 1


@pytest.mark.parametrize(
    ("typed", "why"),
    [("abc234", "There is no room ABC234"), ("abc", "6 letters and digits"), ("", "Type the")],
)
def test_a_wrong_code_is_explained_and_kept(client, typed, why):
    response = client.get("/join/", {"code": typed})
    assertContains(response, why)
    assert response.context["code_form"]["code"].value() == typed


def test_back_to_your_game_is_shown_only_to_its_player(browser, ann, ben):
    room = make_match(ann, bots=1).room
    assertContains(browser(ann).get("/"), f'href="/t/{room.code}/"')
    for other in (ben, None):
        assertNotContains(browser(other).get("/"), room.code)


def test_a_returning_player_gets_their_games_in_place_of_the_banner(browser):
    guest = make_guest()
    client, banner = browser(guest), "Be first to get rid of your cards."
    assertContains(client.get("/"), banner)

    played = [ended(guest, BOT) for _ in range(3)]
    text = client.get("/").text
    assert [match.slug in text for match in played] == [False, True, True]
    assert banner not in text
    assert "Play now" in text

    room = make_match(guest, bots=1).room
    text = client.get("/").text
    assert (room.code in text, played[-1].slug in text, banner in text) == (True, False, False)


def test_a_public_table_can_be_joined_until_it_is_full_and_then_watched(client, ann):
    room = make_room(ann, public=True, size=2)
    assertContains(client.get("/"), ">Join</a>")
    rooms.add_bot(room, ann)
    assertContains(client.get("/"), ">Watch</a>")


def test_a_list_that_has_not_changed_is_not_sent_again(client):
    shown = {"shown": client.get("/").context["tables_digest"]}
    assert client.get("/tables/", shown).status_code == 204
    make_room(public=True)
    cache.clear()
    assert client.get("/tables/", shown).status_code == 200


def test_open_home_pages_share_one_list(client, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(tables, "LIST_KEPT", None)
    room = make_room(public=True)
    client.get("/tables/")
    with django_assert_num_queries(0):
        assertContains(client.get("/tables/"), room.code)


@pytest.mark.parametrize("each", [1, 6])
def test_the_home_page_takes_the_same_queries_however_busy(browser, ann, each, django_assert_num_queries):
    for _ in range(each):
        make_room(make_guest(), ann, bots=1, public=True)
        make_match(make_guest(), bots=1, public=True)
    client = browser(ann)
    client.get("/")
    with django_assert_num_queries(17):
        client.get("/")
