import pytest
from django.contrib.admin.models import LogEntry

from accounts.models import Player
from games.players.deletion import delete_account
from games.standings.boards import wins_board
from tests.factories import make_guest, make_match, make_room
from tests.support.results import BOT, ended, member, staff
from tests.support.rooms import fresh, names

pytestmark = pytest.mark.django_db
LIST = "/admin/accounts/player/"
NEW_PASSWORD = {"password1": "a new secret", "password2": "a new secret", "usable_password": "true"}


def act(client, action, *players):
    data = {"action": action, "_selected_action": [player.pk for player in players], "confirmed": "yes"}
    return client.post(LIST, data, follow=True)


def edit(client, player, **data):
    return client.post(f"{LIST}{player.pk}/change/", data)


def stored(player):
    return Player.objects.get(pk=player.pk)


def test_a_ban_frees_the_seat_clears_the_boards_and_can_be_undone(admin_client, ann, ben):
    ended(ann, BOT)
    match = make_match(ann, ben)
    act(admin_client, "ban", ann)
    assert (names(match.room), wins_board("all", True).rankings(5)) == (["Ben"], [])
    assert match.entries.filter(kind="leave", seat=0).exists()
    act(admin_client, "unban", ann)
    assert wins_board("all", True).rankings(5)[0].player == ann
    assert [entry.change_message for entry in LogEntry.objects.order_by("pk")] == ["Banned.", "Unbanned."]


def test_nobody_bans_themselves_or_brings_a_deleted_account_back(admin_client, admin_user, ann):
    delete_account(ann)
    assert "it is you" in act(admin_client, "ban", admin_user).text
    assert "is deleted" in act(admin_client, "unban", ann).text
    assert (stored(admin_user).is_active, stored(ann).is_active) == (True, False)
    assert edit(admin_client, ann, username="Back").status_code == 403


def test_renaming_a_player_or_a_guest_reaches_their_room_and_is_logged(admin_client, ann):
    guest = make_guest("Rude")
    room = make_room(ann, guest)
    edit(admin_client, ann, username="Änne")
    edit(admin_client, guest, nickname="Polite")
    assert (names(room), fresh(room).version) == (["Änne", "Polite"], room.version + 2)
    assert admin_client.get("/players/änne/").status_code == 200
    assert LogEntry.objects.count() == 2


@pytest.mark.parametrize(("name", "why"), [("BEN", "is taken"), ("Mamba", "could be taken for")])
def test_staff_follow_the_rules_for_names(admin_client, ann, ben, name, why):
    assert why in edit(admin_client, ann, username=name).text
    assert why in admin_client.post(f"{LIST}add/", {"username": name, **NEW_PASSWORD}).text


def test_staff_add_a_player_and_reset_a_password_but_not_a_guests(admin_client):
    admin_client.post(
        f"{LIST}add/", {"username": "Cat", "password1": "her first one", "password2": "her first one"}
    )
    cat = Player.objects.get(username="Cat")
    admin_client.post(f"{LIST}{cat.pk}/password/", NEW_PASSWORD)
    assert stored(cat).check_password("a new secret")
    assert admin_client.post(f"{LIST}{make_guest().pk}/password/", NEW_PASSWORD).status_code == 403


def test_a_moderator_gains_no_power_and_cannot_touch_staff(client, admin_user, ann):
    client.force_login(staff("change_player", "ban_player"))
    edit(client, ann, username="Anna", is_superuser="on", is_staff="on")
    assert (stored(ann).name, stored(ann).is_superuser, stored(ann).is_staff) == ("Anna", False, False)
    assert edit(client, admin_user, username="admin", email="mine@example.org").status_code == 403
    assert client.post(f"{LIST}{admin_user.pk}/password/", NEW_PASSWORD).status_code == 403
    assert "only a superuser" in act(client, "ban", admin_user).text


def test_staff_who_may_only_view_change_nothing(client, ann):
    client.force_login(staff("view_player"))
    act(client, "ban", ann)
    assert client.get(f"{LIST}{ann.pk}/change/").status_code == 200
    assert edit(client, ann, username="Anna").status_code == 403
    assert stored(ann).is_active


def test_no_player_can_be_deleted(admin_client, ann):
    assert admin_client.post(f"{LIST}{ann.pk}/delete/", {"post": "yes"}).status_code == 403


def test_players_are_found_by_name_e_mail_or_guest_number(admin_client):
    elise, named, nameless = member("Élise", email="e@example.org"), make_guest("Zodwa"), make_guest()
    for term, player in (("éLI", elise), ("E@example.org", elise), ("zod", named), (nameless.name, nameless)):
        assert list(admin_client.get(LIST, {"q": term}).context["cl"].result_list) == [player]


@pytest.mark.parametrize("each", [1, 12])
def test_the_queries_do_not_grow_with_the_list(admin_client, each, django_assert_num_queries):
    for _ in range(each):
        make_guest()
    with django_assert_num_queries(4):
        admin_client.get(LIST)


def test_a_ban_asks_first(admin_client, ann):
    assert "Ban these players?" in admin_client.post(LIST, {"action": "ban", "_selected_action": ann.pk}).text
    assert stored(ann).is_active


def test_a_stale_form_does_not_undo_a_guests_new_name(admin_client):
    guest = make_guest("Old")
    seen = admin_client.get(f"{LIST}{guest.pk}/change/").context["adminform"].form.initial["seen"]
    Player.objects.filter(pk=guest.pk).update(nickname="New")
    assert "someone else changed this" in edit(admin_client, guest, nickname="Old", seen=seen).text
    assert stored(guest).nickname == "New"
