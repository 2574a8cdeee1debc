import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib.auth import get_user
from django.core import serializers

from accounts.models import Player
from games.models import Rating
from games.standings.boards import rating_board
from tests.factories import make_guest, make_match, make_room
from tests.support.results import BOT, PASSWORD, ended, member
from tests.support.rooms import fresh, names

pytestmark = pytest.mark.django_db

CHOSEN = {"avatar": "crab", "sort_by": "rank", "four_colour": "on"}


def test_preferences_are_saved_and_open_rooms_hear_of_a_new_avatar(browser):
    ann = member("Ann", avatar="sun")
    room = make_room(ann)
    browser(ann).post("/accounts/settings/", CHOSEN | {"is_staff": "on", "nickname": "Other"})
    ann.refresh_from_db()
    assert (ann.avatar, ann.sort_by, ann.four_colour, ann.sound) == ("crab", "rank", True, False)
    assert (ann.is_staff, ann.nickname) == (False, "")
    assert fresh(room).version > room.version


def test_a_visitor_becomes_a_guest_only_by_saving(client):
    assert client.get("/accounts/settings/").status_code == 200
    refused = client.post("/accounts/settings/", CHOSEN | {"nickname": "Hadeda"})
    assert "could be taken for" in refused.text
    assert not Player.objects.exists()
    client.post("/accounts/settings/", CHOSEN | {"nickname": "Zodwa"})
    assert (get_user(client).name, get_user(client).is_guest) == ("Zodwa", True)


def test_my_data_holds_my_account_and_matches_and_no_secret(browser, ben):
    ann = member("Ann", email="ann@example.org")
    private, live = ended(ann, ben), make_match(ann, ben)
    ended(ben, BOT)
    response = browser(ann).get("/accounts/data.json")
    data = response.json()
    assert data["account"]["email"] == "ann@example.org"
    assert [(row["match"], row["result"], row["opponents"]) for row in data["matches"]] == [
        (private.slug, "won", ["Ben"])
    ]
    assert ann.password not in response.text
    assert live.seed not in response.text
    assert response["Content-Disposition"].startswith("attachment")


def test_deletion_takes_the_name_from_everything_and_leaves_others_matches_whole(client, browser, ben):
    client.post(
        "/accounts/signup/", {"username": "Annika", "password1": PASSWORD, "email": "annika@example.org"}
    )
    annika = get_user(client)
    past, live = ended(annika, ben, rated=True), make_match(annika, ben)
    bens_rating = Rating.objects.get(player=ben).points
    client.post("/accounts/delete/", {"password": PASSWORD})

    assert get_user(client).is_anonymous
    rows = [row for model in apps.get_models() if model._meta.managed for row in model._default_manager.all()]
    assert "annika" not in serializers.serialize("json", rows).lower()
    assert not EmailAddress.objects.exists()
    assert past.record()["players"] == ["Deleted player", "Ben"]
    assert "Deleted player" in browser(ben).get(past.get_absolute_url()).text
    assert [(line.player, line.value) for line in rating_board("durban").rankings(5)] == [(ben, bens_rating)]
    assert (names(live.room), live.entries.filter(kind="leave").count()) == (["Ben"], 1)
    assert member("Annika").pk != annika.pk


def test_deletion_needs_the_password_and_guesses_are_limited(browser, ann):
    client = browser(ann)
    for _ in range(10):
        assert "not your password" in client.post("/accounts/delete/", {"password": "guess"}).text
    assert "Too many wrong passwords" in client.post("/accounts/delete/", {"password": PASSWORD}).text
    assert get_user(client) == ann


def test_a_guest_has_no_password_to_give_for_deletion(browser):
    guest = make_guest("Zodwa")
    browser(guest).post("/accounts/delete/")
    guest.refresh_from_db()
    assert (guest.name, guest.nickname) == ("Deleted player", "")


@pytest.mark.parametrize(
    ("path", "guests_too"),
    [
        ("/accounts/data.json", False),
        ("/accounts/delete/", False),
        ("/accounts/email/", True),
        ("/accounts/password/change/", True),
    ],
)
def test_someone_with_no_account_is_sent_to_log_in(browser, path, guests_too):
    for visitor in (None, make_guest()) if guests_too else (None,):
        assert browser(visitor).get(path).url == f"/accounts/login/?next={path}"
