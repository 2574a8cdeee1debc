import pytest
from django.core.exceptions import ValidationError

from accounts.names import clean_nickname, clean_username, screen
from games.league.membership import clubs
from games.moderation.models import RefusedWord
from tests.factories import make_guest
from tests.support.results import member

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _words():
    for word in ("ass", "Bad Egg", "काम"):
        RefusedWord.objects.create(word=word)


@pytest.mark.parametrize(
    "name",
    [
        *("Durban League Admin", "DurbanLeague", "durban_league 2", "Admin", "Adm1n", "4dmin", "Admin7"),
        *("a.d.m.i.n", "\N{CYRILLIC CAPITAL LETTER A}dmin", "TheModerator", "Site Staff", "DL Support 2"),
    ],
)
def test_nobody_poses_as_the_site_or_its_staff(name):
    with pytest.raises(ValidationError, match="the site's or its staff's"):
        clean_nickname(name)


@pytest.mark.parametrize(
    "name",
    ["ASS", "Big ass", "BigAss", "ass99", "4ss", "a s s", "áss", "Assss", "badegg", "A bad_egg", "काम"],
)
def test_a_listed_word_is_refused_in_disguise(name):
    with pytest.raises(ValidationError, match="does not allow"):
        clean_nickname(name)


@pytest.mark.parametrize(
    "name",
    [
        *("Badminton", "Stafford", "Modise", "Durban Dave", "Hospital Staff Club", "Sunday League", "Team 7"),
        *("Cassie", "Hassan", "Assunta", "Jonas S", "As", "Bad Eggleston", "कम", "Nomvula 455"),
    ],
)
def test_ordinary_names_pass(name):
    assert clean_nickname(name) == name


def test_staff_are_exempt_and_a_name_already_held_keeps_working(client):
    boss, guest = member("Boss", is_staff=True), make_guest("Big Ass")
    assert clean_username("Site Admin", boss) == "Site Admin"
    screen("Durban League Cup", by=boss)
    client.force_login(guest)
    saved = client.post("/accounts/settings/", {"nickname": "Big Ass", "avatar": "sun", "sort_by": "rank"})
    assert saved.status_code == 302
    assert "does not allow" in client.post("/accounts/signup/", {"username": "Big Ass"}).text


def test_a_new_word_counts_at_once_and_is_listed_once(admin_client):
    add = "/admin/moderation/refusedword/add/"
    admin_client.post(add, {"word": " Twit "})
    with pytest.raises(ValidationError, match="does not allow"):
        clean_nickname("twit")
    assert "already covers" in admin_client.post(add, {"word": "TWÏT"}).text
    assert "needs a letter" in admin_client.post(add, {"word": "!!"}).text


def test_clubs_and_events_are_screened_by_name_unless_they_have_it_already(client, ann):
    club = clubs.found(ann, "Big Ass Club", options={"preset": "durban"})
    client.force_login(ann)
    settings, new_event = f"{club.get_absolute_url()}settings/", f"{club.get_absolute_url()}events/new/"
    for page in ("/clubs/new/", settings, new_event):
        for name, why in (("Official Durban League", "staff"), ("Bad Egg Night", "does not allow")):
            assert why in client.post(page, {"name": name}).context["form"].errors["name"][0]
    assert client.post(settings, {"name": club.name, "about": "We love Durban League"}).status_code == 302
