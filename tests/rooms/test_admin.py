from dataclasses import replace

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from pytest_django.asserts import assertContains, assertNotContains

from games import rooms
from games.engine import CLASSIC
from games.models import Note, Room
from games.models.time_control import DAY
from games.rooms import Setup
from tests.factories import make_finished_match, make_guest, make_match, make_player, make_room
from tests.support.rooms import everything, fresh, names, seat_of

LIST = "/admin/games/room/"


def listed(client, **query):
    return set(client.get(LIST, query).context["cl"].result_list)


def act(client, action, *selected, **fields):
    data = {"action": action, "_selected_action": [room.pk for room in selected], "confirmed": "y", **fields}
    return client.post(LIST, data, follow=True)


def logged():
    return [(entry.object_repr, entry.get_change_message()) for entry in LogEntry.objects.order_by("pk")]


def test_seats_and_rules_can_be_read_in_the_list(admin_client, ann):
    make_room(ann, make_guest("Zo"), bots=1, level="hard", jokers=False)
    page = admin_client.get(LIST)
    assertContains(page, "<b>3 of 4</b><br>Ann (owner)<br>Zo (guest)<br>Mamba (hard bot)")
    assertContains(page, "<b>Custom Durban, 1 round</b><br>Private, timer off<br>Jokers: No")


def test_rooms_are_found_by_code_link_or_name(admin_client, ann):
    room = make_room(ann, make_guest("Sipho"))
    make_room()
    for term in (room.code.lower(), f"https://cards.example/t/{room.code}/", "ANN", "siph"):
        assert listed(admin_client, q=term) == {room}


def test_rooms_are_filtered_by_phase_and_preset(admin_client):
    by_phase = {
        "waiting": make_room(preset="classic"),
        "playing": make_match(bots=1).room,
        "over": make_finished_match(bots=1).room,
        "closed": make_room(),
    }
    rooms.close(by_phase["closed"])
    for phase, room in by_phase.items():
        assert listed(admin_client, phase=phase) == {room}
    assert listed(admin_client, preset="classic") == {by_phase["waiting"]}


@pytest.mark.parametrize("each", [1, 5])
def test_the_list_takes_the_same_queries_however_long(admin_client, each, django_assert_num_queries):
    for _ in range(each):
        make_room(make_player(), make_guest(), bots=1)
        make_match(bots=2)
    with django_assert_num_queries(5):
        admin_client.get(LIST)


def test_staff_create_a_room(admin_client):
    shown = admin_client.get(f"{LIST}add/").context["adminform"].form.initial
    admin_client.post(f"{LIST}add/", {**shown, "preset": "classic", "size": "8", "public": "true"})
    room = Room.objects.get()
    assert (Setup.of(room), room.owner) == (Setup(CLASSIC, 8, 15, public=True), None)
    assert logged() == [(room.code, "Added.")]


@pytest.mark.parametrize(
    ("sent", "why"),
    [
        ({"skip": "8"}, "one power at most"),
        ({"public": "true", "timer": "none"}, "needs a timer"),
        ({"size": "2"}, "3 people are seated"),
    ],
)
def test_staff_get_the_players_validation(admin_client, sent, why):
    room = make_room(make_player(), make_player(), make_player())
    before = everything()
    assertContains(admin_client.post(f"{LIST}{room.pk}/change/", sent), why)
    assert everything() == before


def test_editing_a_waiting_room_asks_its_players_to_confirm(admin_client, ann, ben):
    room = make_room(ann, ben)
    admin_client.post(f"{LIST}{room.pk}/change/", {"timer": "60"})
    assert (fresh(room).timer, fresh(room).changed, seat_of(room, ben).ready) == (60, ["timer"], False)
    assert fresh(room).version > room.version
    assert logged() == [(room.code, "Changed Turn timer.")]


def test_saving_over_the_owners_change_is_refused_once(admin_client, ann):
    room = make_room(ann, size=4)
    page = f"{LIST}{room.pk}/change/"
    shown = admin_client.get(page).context["adminform"].form.initial
    rooms.change_settings(room, ann, replace(Setup.of(room), size=6))
    refusal = admin_client.post(page, {**shown, "timer": "60"})
    assertContains(refusal, "someone else changed this")
    assert (fresh(room).size, fresh(room).timer) == (6, None)
    admin_client.post(page, refusal.context["adminform"].form.data)
    assert (fresh(room).size, fresh(room).timer) == (4, 60)


@pytest.mark.parametrize("action", ["close_rooms", "abort_matches"])
def test_closing_and_aborting_ask_first(admin_client, action):
    room = make_match(bots=1).room
    before = everything()
    page = admin_client.post(LIST, {"action": action, "_selected_action": room.pk})
    assertContains(page, "Yes, I’m sure")
    assertContains(page, room.code)
    assert everything() == before


def test_a_live_room_is_read_only_and_keeps_its_seed(admin_client):
    match = make_match(bots=1)
    before = everything()
    page = admin_client.post(f"{LIST}{match.room_id}/change/", {"timer": "7"}, follow=True)
    assertContains(page, "no longer waiting")
    assertNotContains(page, 'name="_save"')
    assertNotContains(page, match.seed)
    assert everything() == before


def test_no_room_can_be_deleted(admin_client):
    room = make_room()
    assert admin_client.post(f"{LIST}{room.pk}/delete/", {"post": "yes"}).status_code == 403
    act(admin_client, "delete_selected", room, post="yes")
    assert Room.objects.exists()


def test_rooms_are_filtered_by_timer_or_by_having_none(admin_client):
    untimed, fast = make_room(), make_room(timer=7)
    for choice, room in (("off", untimed), ("7 s", fast)):
        assert list(admin_client.get(LIST, {"timer": choice}).context["cl"].result_list) == [room]


def test_closing_rooms_aborts_their_matches_and_is_logged(admin_client):
    live, waiting = make_match(bots=1).room, make_room()
    act(admin_client, "close_rooms", live, waiting)
    assert (fresh(live).phase, fresh(live).match.aborted, fresh(waiting).phase) == ("closed", True, "closed")
    assert set(logged()) == {(room.code, "Closed the room.") for room in (live, waiting)}


def test_aborting_a_match_leaves_its_room_open(admin_client):
    room = make_match(bots=1).room
    act(admin_client, "abort_matches", room, make_room())
    assert (fresh(room).phase, fresh(room).match.aborted) == ("over", True)
    assertContains(act(admin_client, "abort_matches", room), "No match is being played")
    assert logged() == [(room.code, "Aborted the match.")]


def test_removing_a_player_asks_whom_and_then_bars_them(admin_client, ann, ben):
    room = make_match(ann, ben).room
    assertContains(act(admin_client, "remove_players", room), f"{room.code}: Ben")
    act(admin_client, "remove_players", room, seats=[seat_of(room, ben).pk], apply="Remove")
    assert (names(room), list(room.removed.all())) == (["Ann"], [ben])
    assert logged() == [(room.code, f"Removed player {ben.pk}.")]


def test_staff_who_may_only_view_change_nothing(client, ann):
    viewer = make_player(is_staff=True)
    viewer.user_permissions.add(Permission.objects.get(codename="view_room"))
    client.force_login(viewer)
    live, waiting = make_match(ann, bots=1).room, make_room()
    before = everything()
    assertNotContains(client.get(f"{LIST}{waiting.pk}/change/"), "Close the room")
    for action in ("close_rooms", "abort_matches", "remove_players"):
        act(client, action, live, seats=[seat_of(live, ann).pk], apply="Remove")
    for route in (f"{waiting.pk}/change/", "add/"):
        assert client.post(LIST + route, {"timer": "7"}).status_code == 403
    assert everything() == before


@pytest.mark.parametrize("query", ["q=%00", "q=" + "9" * 3000, "phase=%00", "preset=x", "timer=x", "p=x"])
def test_odd_queries_get_no_server_error(admin_client, query):
    assert admin_client.get(f"{LIST}?{query}").status_code in (200, 302)


def test_those_waiting_in_a_slow_room_get_a_note_when_staff_close_it(admin_client, ann, ben):
    slow, brisk = make_room(ann, timer=DAY), make_room(ann)
    rooms.join(slow, ben)
    rooms.close(make_room(ben, timer=DAY))
    act(admin_client, "close_rooms", slow, brisk)
    text = f"Staff closed room {slow.code} before your slow game began."
    assert list(Note.objects.order_by("player").values_list("player", "text")) == [
        (ann.pk, text),
        (ben.pk, text),
    ]
