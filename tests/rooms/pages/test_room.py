from urllib.parse import quote

import pytest
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from accounts.models import Player
from games import rooms
from tests.factories import make_finished_match, make_guest, make_match, make_room
from tests.support.rooms import everything, fresh, names, seat_of

HTMX = {"HX-Request": "true"}


def test_a_link_preview_takes_no_seat_and_makes_no_guest(client, ann):
    room = make_room(ann, timer=30)
    before = everything()
    page = client.get(f"/t/{room.code}/")
    assertContains(page, '<meta property="og:title" content="Join Ann’s Crazy 8 table">')
    assertContains(page, "Durban rules, 4 seats, 1 round, 30 s a turn")
    assertContains(page, '<meta property="og:image" content="http://testserver/static/')
    assert (everything(), Player.objects.count()) == (before, 1)


def test_a_link_in_lower_case_works(client):
    code = make_room().code
    assertRedirects(client.get(f"/t/{code.lower()} /"), f"/t/{code}/")


def test_an_unknown_code_is_not_found(client):
    assertContains(client.get("/t/AAAAAA/"), "no room with that code", status_code=404)


def test_the_invitation_is_a_link_a_qr_code_and_a_whatsapp_message(browser, ann):
    room = make_room(ann)
    link = f"http://testserver/t/{room.code}/"
    page = browser(ann).get(f"/t/{room.code}/")
    assertContains(page, f'value="{link}"')
    assertContains(page, "https://wa.me/?text=" + quote(f"Join Ann’s Crazy 8 table: {link}", safe=""))
    picture = browser(ann).get(f"/t/{room.code}/qr.svg")
    assert picture["Content-Type"] == "image/svg+xml"
    assertContains(picture, "<path")


def test_a_link_that_no_phone_could_open_says_so(browser, ann):
    path = make_room(ann).get_absolute_url()
    assertContains(browser(ann).get(path, headers={"Host": "localhost:8000"}), "only on this computer")
    assertNotContains(browser(ann).get(path, headers={"Host": "192.168.0.4:8000"}), "only on this computer")


@pytest.mark.parametrize("part", ["", "waiting/", "rules/"])
def test_the_rules_mark_what_differs_and_show_no_cards(client, part):
    page = client.get(f"/t/{make_room(ace_block='suit').code}/{part}")
    assertContains(page, "Ace that blocks: Same suit</mark>")
    assertNotContains(page, "data-card")


def test_a_guest_picks_a_name_and_joins(client, ann):
    room = make_room(ann)
    assertRedirects(client.post(f"/t/{room.code}/join/", {"nickname": "Zoë"}), f"/t/{room.code}/")
    client.post(f"/t/{room.code}/join/", {"nickname": "Zoë"})
    assert names(room) == ["Ann", "Zoë"]


def test_a_bad_name_is_explained_and_kept(client, ann):
    page = client.post(f"/t/{make_room(ann).code}/join/", {"nickname": "<b>Zo</b>"})
    assertContains(page, "letters, digits, spaces")
    assertContains(page, 'value="&lt;b&gt;Zo&lt;/b&gt;"')
    assert Player.objects.count() == 1


def test_no_guest_is_made_for_a_full_room(client, ann):
    room = make_room(ann, bots=1, size=2)
    assertContains(client.post(f"/t/{room.code}/join/"), "Every seat is taken", status_code=409)
    assert Player.objects.count() == 1


def test_a_seated_guest_changes_their_name_and_a_member_cannot(browser, ann):
    guest = make_guest()
    room = make_room(ann, guest)
    assertContains(browser(guest).post(f"/t/{room.code}/name/", {"nickname": "Sipho"}, headers=HTMX), "Sipho")
    assert browser(ann).post(f"/t/{room.code}/name/", {"nickname": "Bea"}).status_code == 403
    assert names(room) == ["Ann", "Sipho"]
    assert fresh(room).version > room.version


def test_a_removed_player_is_told_so(browser, ann, ben):
    room = make_room(ann, ben)
    browser(ann).post(f"/t/{room.code}/seats/{seat_of(room, ben).pk}/remove/")
    page = browser(ben).get(f"/t/{room.code}/")
    assertContains(page, "You were removed")
    assertNotContains(page, "Join the table")


def test_a_refusal_is_shown_in_the_waiting_room(browser, ann):
    room = make_room(ann)
    page = browser(ann).post(f"/t/{room.code}/bots/", {"level": "grandmaster"}, headers=HTMX)
    assertContains(page, 'role="alert">A bot is easy, normal or hard.')


def test_each_fragment_is_empty_outside_its_phase(client):
    phases = {
        "waiting": make_room(),
        "playing": make_match(bots=1).room,
        "over": make_finished_match(bots=1).room,
    }
    for part, shown_in in (("waiting", "waiting"), ("after", "over")):
        answers = {phase: client.get(f"/t/{room.code}/{part}/").status_code for phase, room in phases.items()}
        assert answers == {phase: 200 if phase == shown_in else 204 for phase in phases}


def test_the_result_screen_says_who_wants_a_rematch(browser, ann, ben):
    code = make_finished_match(ann, ben).room.code
    assertContains(browser(ann).post(f"/t/{code}/rematch/", headers=HTMX), "Waiting for Ben")
    assertContains(browser(ben).get(f"/t/{code}/after/"), "Ann wants a rematch")
    assertNotContains(browser().get(f"/t/{code}/after/"), "Rematch")


def test_a_closed_room_links_to_its_last_match(browser, ann):
    match = make_finished_match(ann, bots=1)
    assertRedirects(browser(ann).post(f"/t/{match.room.code}/leave/"), "/")
    page = browser(ann).get(f"/t/{match.room.code}/")
    assertContains(page, "This room has closed")
    assertContains(page, f"/m/{match.slug}/")


def test_a_tap_in_a_room_that_has_closed_reloads_the_page(browser, ann):
    room = make_room(ann)
    rooms.close(room)
    assert browser(ann).post(f"/t/{room.code}/bots/", headers=HTMX)["HX-Refresh"] == "true"


def test_a_guest_cannot_take_the_name_of_someone_at_the_table(client, ann):
    room = make_room(ann)
    response = client.post(f"/t/{room.code}/join/", {"nickname": "aNN"})
    assert "Someone at this table has that name" in response.text
    assert room.seats.count() == 1
