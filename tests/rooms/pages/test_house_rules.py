import re
from dataclasses import replace

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import Player
from games.engine import CLASSIC, DURBAN, MZANSI
from games.models import HouseRules, Room
from games.players.deletion import delete_account
from games.players.export import export
from games.players.hooks import HOOKS
from games.rooms.choosing import house_rules
from tests.factories import make_guest, make_room
from tests.support.rooms import fresh

SUNDAY = replace(MZANSI, hand_size=6, end_at=3)


def kept(player):
    return {saved.name: saved.rules for saved in player.house_rules.all()}


@pytest.fixture
def sunday(ann):
    house_rules.save(ann, "Sunday", SUNDAY)
    return ann.house_rules.get()


def test_a_first_visitor_saves_rules_and_becomes_a_guest(client):
    sent = {"save_as": "  <b>Sunday  ", "preset": "mzansi", "hand_size": "6", "end_at": "3"}
    page = client.post("/rules/saved/", sent, follow=True)
    assert kept(Player.objects.get()) == {"<b>Sunday": SUNDAY}
    assertContains(page, "Cards dealt: 6")
    assertNotContains(page, "<b>Sunday")


def test_the_room_form_saves_the_rules_only_if_they_are_given_a_name(browser, ann):
    browser(ann).post("/new/", {"preset": "classic"})
    browser(ann).post("/new/", {"preset": "mzansi", "save_as": "Work"})
    assert kept(ann) == {"Work": MZANSI}


def consent_in(page):
    return {"replace": re.search(r'name="replace" value="(\w+)"', page.text)[1]}


@pytest.mark.parametrize("route", ["/rules/saved/", "/new/", "/t/{room}/settings/"])
def test_a_name_used_again_asks_before_it_replaces_and_keeps_what_was_typed(browser, ann, sunday, route):
    client, route = browser(ann), route.format(room=make_room(ann).code)
    sent = {"save_as": "SUNDAY", "preset": "classic", "hand_size": "11"}
    asked = client.post(route, sent)
    for shown in ("already have rules called “Sunday”", '<option value="11" selected>', 'value="SUNDAY"'):
        assertContains(asked, shown)
    assert kept(ann) == {"Sunday": SUNDAY}
    assert client.post(route, sent | consent_in(asked)).status_code == 302
    assert kept(ann) == {"SUNDAY": replace(CLASSIC, hand_size=11)}


def test_agreeing_to_replace_one_set_replaces_no_other(browser, ann, sunday):
    house_rules.save(ann, "Work", MZANSI)
    consent = consent_in(browser(ann).post("/rules/saved/", {"save_as": "Sunday"}))
    assertContains(browser(ann).post("/rules/saved/", {"save_as": "Work", **consent}), "already have")
    browser(ann).post("/rules/saved/", {"save_as": "Monday", **consent})
    assert kept(ann) == {"Sunday": SUNDAY, "Work": MZANSI, "Monday": DURBAN}


def open_to_edit(client, saved):
    """The address of the form, and all that it would send."""
    address = f"/rules/saved/?edit={saved.key}"
    page = client.get(address)
    return address, {**page.context["form"].initial, **page.context["save_form"].initial, **consent_in(page)}


def test_an_edit_changes_only_what_was_changed_and_can_rename(browser, ann, sunday):
    assertContains(browser(ann).get("/rules/saved/"), f"?edit={sunday.key}")
    address, fields = open_to_edit(browser(ann), sunday)
    browser(ann).post(address, fields | {"end_at": "5", "save_as": "Monday"})
    assert kept(ann) == {"Monday": replace(SUNDAY, end_at=5)}
    assert ann.house_rules.get().key == sunday.key


def test_an_edit_cannot_take_the_name_of_other_rules(browser, ann, sunday):
    house_rules.save(ann, "Work", MZANSI)
    address, fields = open_to_edit(browser(ann), sunday)
    assertContains(browser(ann).post(address, fields | {"save_as": "work"}), "other rules called “Work”")
    assert kept(ann) == {"Sunday": SUNDAY, "Work": MZANSI}


def test_an_edit_asks_if_the_rules_changed_meanwhile_and_is_kept_if_they_were_deleted(browser, ann, sunday):
    address, fields = open_to_edit(browser(ann), sunday)
    browser(ann).post(address, fields | {"hand_size": "9"})
    assertContains(browser(ann).post(address, fields | {"end_at": "5"}), "changed on another page")
    assert kept(ann) == {"Sunday": replace(SUNDAY, hand_size=9)}
    sunday.delete()
    browser(ann).post(address, fields | {"end_at": "5"})
    assert kept(ann) == {"Sunday": replace(SUNDAY, end_at=5)}


def test_only_their_owner_can_edit_saved_rules(browser, ann, ben, sunday):
    address, fields = open_to_edit(browser(ann), sunday)
    assertNotContains(browser(ben).get(address), "Sunday")
    browser(ben).post(address, fields | {"end_at": "5"})
    assert kept(ann) == {"Sunday": SUNDAY}


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("", "a name"),
        ("?!", "a letter"),
        ("\u3164", "a letter"),
        ("\u2800", "a letter"),
        ("mau-mau", "name of a game"),
        ("x" * 25, "24"),
        ("\ufdfa" * 3, "24"),
    ],
)
def test_a_bad_name_is_explained_and_the_rules_stay_in_the_form(client, name, why):
    page = client.post("/rules/saved/", {"save_as": name, "hand_size": "11"})
    assert why in page.context["save_form"].errors["save_as"][0]
    assertContains(page, '<option value="11" selected>')
    assert not Player.objects.exists()


def test_past_the_limit_only_a_name_in_use_is_taken(browser, ann):
    for number in range(house_rules.MOST_SAVED):
        house_rules.save(ann, f"Set {number}", DURBAN)
    assertContains(browser(ann).post("/new/", {"save_as": "One more"}), "Delete one")
    assert not Room.objects.exists()
    sent = {"save_as": "Set 3", "preset": "classic"}
    browser(ann).post("/rules/saved/", sent | consent_in(browser(ann).post("/rules/saved/", sent)))
    assert (len(kept(ann)), kept(ann)["Set 3"]) == (house_rules.MOST_SAVED, CLASSIC)


@pytest.mark.parametrize("route", ["/new/", "/play/", "/t/{room}/settings/"])
def test_saved_rules_are_chosen_like_a_named_game_by_their_owner_alone(browser, ann, ben, sunday, route):
    refused = browser(ben).post(route.format(room=make_room(ben).code), {"preset": sunday.key})
    assertContains(refused, "pick one of the choices shown")
    assertNotContains(refused, "Sunday")
    browser(ann).post(route.format(room=make_room(ann).code), {"preset": sunday.key})
    assert Room.objects.latest("pk").rules == SUNDAY


def test_a_link_opens_the_room_form_on_saved_rules(browser, ann, sunday):
    form = browser(ann).get(f"/new/?game={sunday.key}").context["form"]
    assert (form["preset"].value(), form["hand_size"].value()) == (sunday.key, "6")


def test_only_their_owner_deletes_them_and_a_room_keeps_its_copy(browser, ann, ben, sunday):
    owner, address = browser(ann), f"/rules/saved/{sunday.pk}/delete/"
    owner.post("/new/", {"preset": sunday.key})
    room = Room.objects.get()
    assert owner.get(address).status_code == 405
    assert owner.put("/rules/saved/").status_code == 405
    for stranger in (browser(), browser(ben)):
        stranger.post(address)
    assert kept(ann)
    assert [owner.post(address).status_code for _ in range(2)] == [302, 302]
    assert (kept(ann), fresh(room).rules) == ({}, SUNDAY)


def test_play_now_deals_the_last_game_chosen_and_says_so(client):
    assertContains(client.get("/"), ">You and three bots.<")
    client.post("/play/", {"preset": "mzansi", "size": "2", "length": "3-rounds", "level": "hard"})
    assertContains(client.get("/"), "Mzansi, 3 rounds. You and one hard bot.")
    client.post("/play/")
    room = Room.objects.latest("pk")
    assert room.rules == replace(MZANSI, end_at=3)
    assert (Room.objects.count(), [seat.bot_level for seat in room.seats.all()]) == (2, ["", "hard"])


def test_play_now_falls_back_to_durban_once_the_last_games_rules_are_deleted(browser, ann, sunday):
    client = browser(ann)
    client.post("/play/", {"preset": sunday.key})
    sunday.delete()
    client.post("/play/")
    assert Room.objects.latest("pk").rules == DURBAN


def test_a_guests_rules_join_the_accounts_with_none_lost_or_doubled(ann, sunday):
    guest = make_guest()
    house_rules.save(ann, "Work", CLASSIC)
    for name, rules in {"sunday": DURBAN, "Work": CLASSIC, "Beach": MZANSI}.items():
        house_rules.save(guest, name, rules)
    for hooks in HOOKS:
        hooks.merge(guest, ann)
    assert kept(ann) == {"Sunday": SUNDAY, "Work": CLASSIC, "sunday 2": DURBAN, "Beach": MZANSI}


def test_they_are_exported_and_go_with_the_account(ann, sunday):
    assert export(ann)["house_rules"] == [{"name": "Sunday", "options": SUNDAY.options()}]
    delete_account(ann)
    assert not HouseRules.objects.exists()
