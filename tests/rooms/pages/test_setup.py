from pytest_django.asserts import assertContains, assertRedirects

from accounts.models import Player
from games.models import Room
from games.rooms import Setup
from tests.factories import make_match, make_player, make_room
from tests.support.rooms import fresh, seat_of


def test_the_form_makes_a_private_timed_room_for_a_named_guest(client):
    response = client.post("/new/", {"nickname": "  Thandi "})
    room = Room.objects.get()
    assertRedirects(response, f"/t/{room.code}/")
    assert (room.owner.name, Setup.of(room)) == ("Thandi", Setup(size=4, timer=60, public=False))


def test_a_clash_keeps_all_that_was_typed_and_makes_nothing(client):
    response = client.post("/new/", {"nickname": "Thandi", "dump": "8", "wild_points": "77", "timer": "60"})
    assertContains(response, "one power at most", count=2)
    for kept in ('value="Thandi"', 'value="77"', 'more-rules" open'):
        assertContains(response, kept)
    assert response.context["form"]["timer"].value() == "60"
    assert not Player.objects.exists()


def test_a_bad_name_is_explained_and_the_rules_are_kept(client):
    response = client.post("/new/", {"nickname": "Hadeda", "hand_size": "11"})
    assertContains(response, "could be taken for a bot")
    assertContains(response, '<option value="11" selected>')


def test_the_form_remembers_your_last_rules_but_starts_private(client, browser):
    client.post("/new/", {"preset": "mzansi", "hand_size": "6", "timer": "30", "public": "true"})
    form = client.get("/new/").context["form"]
    shown = [form[name].value() for name in ("skip", "hand_size", "timer", "public")]
    assert shown == ["7", "6", "30", "false"]
    assert browser().get("/new/").context["form"]["hand_size"].value() == "8"


def test_a_setup_that_an_earlier_release_remembered_still_fills_the_form(client):
    session = client.session
    options = {"preset": "durban", "hand_size": 6}
    session["last_setup"] = {"options": options, "size": 3, "timer": 30, "public": True}
    session.save()
    form = client.get("/new/").context["form"]
    assert [form[name].value() for name in ("hand_size", "joker_amount", "size")] == ["6", "5", "3"]


def test_the_link_to_open_a_public_table_starts_public_and_timed(client):
    assert client.get("/new/?public").context["form"]["timer"].value() == "15"
    client.post("/new/", {"timer": "none", "preset": "classic"})
    form = client.get("/new/?public").context["form"]
    assert [form[name].value() for name in ("public", "timer", "preset")] == ["true", "15", "classic"]


def test_the_owner_changes_settings_and_the_others_see_what_changed(browser, ann, ben):
    room = make_room(ann, ben, hand_size=6)
    browser(ann).post(f"/t/{room.code}/settings/", {"timer": "7", "end_at": "3"})
    assert (fresh(room).rules.hand_size, seat_of(room, ben).ready) == (6, False)
    page = browser(ben).get(f"/t/{room.code}/waiting/")
    for told in ("The settings have changed", "Turn timer: 7 s", "Length: 3 rounds", "I’m ready"):
        assertContains(page, told)


def test_too_few_seats_for_those_seated_is_explained_beside_the_field(browser, ann, ben):
    room = make_room(ann, ben, make_player())
    form = browser(ann).post(f"/t/{room.code}/settings/", {"size": "2"}).context["form"]
    assert "3 people are seated" in form.errors["size"][0]


def test_settings_sent_after_the_start_are_refused(browser, ann):
    room = make_match(ann, bots=1).room
    assertContains(browser(ann).post(f"/t/{room.code}/settings/", {"timer": "7"}), "already started")
    assertRedirects(browser(ann).get(f"/t/{room.code}/settings/"), f"/t/{room.code}/")
    assert fresh(room).timer is None
