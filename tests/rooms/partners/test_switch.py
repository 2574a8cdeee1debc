"""The Partners switch in each form, sent as a browser with no JavaScript sends it."""

from dataclasses import replace

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games.engine import CLASSIC, STYLES
from games.models import Match, Room
from games.rooms.choosing import house_rules
from games.rooms.choosing.rules_form import RulesForm
from tests.factories import make_player, make_room
from tests.support.rooms import fresh

ON, OFF = {"partners": ["false", "true"]}, {"partners": "false"}
NOT_FOUR = "Partners is for exactly four."


@pytest.mark.parametrize("game", STYLES)
def test_any_game_can_be_played_as_partners(browser, ann, game):
    browser(ann).post("/new/", {**ON, "preset": game})
    browser(ann).post("/play/", {**ON, "preset": game})
    assert [room.rules for room in Room.objects.all()] == [replace(STYLES[game], partners=True)] * 2


def test_saved_rules_can_be_played_as_partners_but_never_hold_it(browser, ann):
    client = browser(ann)
    client.post("/new/", {**ON, "hand_size": 6, "save_as": "Ours"})
    client.post("/rules/saved/", {**ON, "save_as": "Theirs"})
    assert [saved.rules.partners for saved in house_rules.saved_by(ann)] == [False, False]
    ours = ann.house_rules.get(name="Ours")
    assertNotContains(client.get("/rules/saved/"), 'name="partners"')
    form = client.get("/new/").context["form"]
    assert (form["preset"].value(), form["partners"].value()) == (ours.key, "true")
    client.post("/play/", {**ON, "preset": ours.key})
    assert Match.objects.get().rules == replace(ours.rules, partners=True)


def test_a_form_for_rules_alone_leaves_partners_out():
    form = RulesForm({"partners": "true"}, rules=replace(CLASSIC, partners=True))
    assert form.is_valid()
    assert form.rules == CLASSIC
    assert "partners" not in form.options_by_ruleset()


def test_play_now_remembers_the_switch_until_it_is_turned_off(browser, ann):
    client = browser(ann)
    client.post("/play/", {"size": 2})
    client.post("/play/", {**ON, "size": 2})
    assertContains(client.get("/"), "Partners: you and one bot against two more.")
    client.post("/play/", {"preset": "classic"})
    client.post("/play/", OFF)
    dealt = [(match.rules.partners, match.participants.count()) for match in Match.objects.order_by("pk")]
    assert dealt == [(False, 2), (True, 4), (True, 4), (False, 4)]


@pytest.mark.parametrize("path", ["/new/", "/play/"])
def test_other_seats_are_refused_and_the_switch_stays_on(browser, ann, path):
    page = browser(ann).post(path, {**ON, "size": 3})
    assertContains(page, NOT_FOUR)
    assertContains(page, 'aria-describedby="partners-help" checked')
    assertContains(browser(ann).post(path, {"partners": "maybe"}), "Partners: pick one of the choices")
    assert not Room.objects.exists()


def test_changing_to_partners_sets_four_seats_unless_five_are_seated(browser, admin_client, ann, ben):
    crowd = make_room(ann, *(make_player() for _ in range(4)))
    for client, path in (
        (browser(ann), f"/t/{crowd.code}/settings/"),
        (admin_client, f"/admin/games/room/{crowd.pk}/change/"),
    ):
        assertContains(client.post(path, {**ON, "size": 5}), "Partners is for four, and 5 people are seated.")
        assertContains(client.post(path, {**ON, "size": 6}), NOT_FOUR)
    room = make_room(ann, ben, bots=3)
    browser(ann).post(f"/t/{room.code}/settings/", {**ON, "size": 5})
    assert (fresh(room).size, room.seats.count()) == (4, 4)
    assertContains(browser(ben).get(room.get_absolute_url()), "Partners: Yes")


def test_staff_open_a_partners_room_and_an_edit_keeps_it_so(admin_client):
    admin_client.post("/admin/games/room/add/", {"partners": "true"})
    room = Room.objects.get()
    admin_client.post(f"/admin/games/room/{room.pk}/change/", {"preset": "classic"})
    assert fresh(room).rules == replace(CLASSIC, partners=True)


def test_lists_previews_and_rules_say_that_it_is_partners(browser, ann):
    room, client = make_room(ann, public=True, partners=True, preset="classic"), browser()
    assertContains(client.get("/"), "Classic partners with")
    page = client.get(room.get_absolute_url())
    for words in ("table for partners", 'content="Two against two', "once a side has 50", "partners=true"):
        assertContains(page, words)
    guide = client.get("/rules/?preset=classic&partners=true")
    assertContains(guide, "wins the round for their side")
    assertNotContains(guide, "your hand count against you")
    for explained in (page, guide, client.get("/rules/")):
        assertContains(explained, "the other side scores both its hands", count=1)
