"""Members who are known by name alone."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from games.league.membership import listing, members, pasting
from games.league.models import CarriedPoints
from games.league.points import tally
from games.models import Note
from games.players.guests import clear_guests
from games.refusals import Refused
from tests.factories import make_player

pytestmark = pytest.mark.django_db


def listed(club):
    return [one.player.name for one in club.members.filter(listed=True, left_at=None).order_by("pk")]


@pytest.fixture
def sam(club, ann):
    listing.add_pasted(club, ann, "Sam")
    return club.members.get(listed=True)


@pytest.fixture
def with_points(club, sam):
    CarriedPoints.objects.create(season=club.seasons.get(), player=sam.player, points=50)
    tally.season(club.seasons.get())


@pytest.mark.parametrize(
    "pasted",
    [
        "Sam Naidoo\r\n\r\nZoë\r\n  Jo-Ann O'Neil  \r\n",
        "1. Sam Naidoo\n2)Zoë\n3 - Jo-Ann O'Neil\n4.\n",
        "1. Sam Naidoo 2. Zoë 3. Jo-Ann O'Neil",
        "\u20601.\u2060 \u2060Sam Naidoo ✅\n• \u202aZoë\u202c 👍🏽\n- @\u2068~Jo-Ann O'Neil\u2069",
        "Sam Naidoo, Zoë and Jo-Ann O'Neil.",
        '"Sam Naidoo";"Zoë";"Jo-Ann O\'Neil";',
        "Sam Naidoo\tZoë\tJo-Ann O'Neil",
        "#\tName\tPhone\n1\tSam Naidoo\t082 555 1234\n2\tZoë\tz@example.com\n3\tJo-Ann O'Neil\t\t45",
        "Sam\tNaidoo\nZoë\t\nJo-Ann\tO'Neil",
        "* Sam Naidoo - +27 82 555 1234\n*Zoë*\n(3) Jo-Ann O'Neil",
    ],
)
def test_a_list_as_people_paste_it_gives_the_same_names(pasted):
    found = [(text, fault) for text, fault, heading in pasting.read(pasted) if not heading]
    assert found == [("Sam Naidoo", ""), ("Zoë", ""), ("Jo-Ann O'Neil", "")]


def test_a_numbered_lists_title_is_no_member():
    pieces = pasting.read("Friday cards\n1. Sam\n2. Jo")
    assert [(piece.text, bool(piece.fault)) for piece in pieces] == [
        ("Friday cards", True),
        ("Sam", False),
        ("Jo", False),
    ]


@pytest.mark.parametrize(
    "pasted",
    [
        "Naidoo, Sam\nSmith, Jo\nKhan, Ali",
        "[12/03, 19:02] Ann: see you, all",
        "Sam N\tpaid\nJo S\towes",
        "082 555 1234",
        "Names, Sam, Jo",
    ],
)
def test_what_is_ambiguous_is_handed_back_whole(pasted):
    assert [text for text, fault, _ in pasting.read(pasted) if fault] == pasted.splitlines()


def test_the_page_says_what_became_of_each_line_and_keeps_the_bad_ones(client, club, ann):
    client.force_login(ann)
    bad = ["Friday:", "<b>Al</b> (paid)", "x" * 41]
    path = f"/clubs/{club.slug}/members/list/"
    page = client.post(path, {"names": "\n".join([bad[0], "Sam", "SAM", "ben", *bad[1:], "y" * 40])})
    assert listed(club) == ["Sam", "y" * 40]
    assert page.context["outcome"].skipped == [("SAM", "in your list twice"), ("ben", "a member already")]
    assert len(page.context["typed"].splitlines()) == 3
    assert "at most 40 characters" in page.text
    assert "<b>Al" not in page.text
    assert ">guest<" not in client.get(f"/clubs/{club.slug}/members/").text
    club.refresh_from_db()
    assert club.member_count == 5


def test_a_list_that_would_overfill_the_club_adds_nobody_and_is_kept(client, club, ann, monkeypatch):
    monkeypatch.setattr(members, "MOST_MEMBERS", 4)
    client.force_login(ann)
    page = client.post(f"/clubs/{club.slug}/members/list/", {"names": "Sam\nJo"})
    assert (listed(club), page.context["typed"]) == ([], "Sam\nJo")
    assert "at most 4 members" in page.text


def test_only_a_listed_name_is_respelt_and_never_to_another_members(club, ann, ben, sam):
    for member, name in ((sam, "BEN"), (sam, ""), (club.member(ben), "Benny")):
        with pytest.raises(Refused):
            listing.respell(member, ann, name)
    listing.respell(sam, ann, " SAM ")
    assert listed(club) == ["SAM"]


def test_a_removed_one_who_is_listed_again_has_their_results(club, ann, sam, with_points):
    members.remove(sam, ann)
    assert listing.add_pasted(club, ann, "sam").added == ["sam"]
    assert club.member(sam.player) == sam
    assert listed(club) == ["Sam"]


def test_erasing_leaves_the_results_and_no_name(client, club, ann, sam, with_points):
    client.force_login(ann)
    path = f"/clubs/{club.slug}/members/{sam.pk}/erase/"
    client.post(path, {"shown": "False"})
    assert listed(club) == ["Sam"]
    client.post(path, {"shown": "True"})
    assert [(str(line), line.points) for line in club.seasons.get().lines.all()] == [("Deleted player", 50)]
    assert not Player.objects.filter(nickname="Sam").exists()
    Player.objects.update(date_joined=timezone.now() - timedelta(days=400))
    clear_guests()
    assert CarriedPoints.objects.count() == 1


def test_they_are_never_cleared_and_never_organise(club, ann, ben, cat, sam):
    Player.objects.update(date_joined=timezone.now() - timedelta(days=400))
    clear_guests()
    with pytest.raises(Refused):
        members.make_organiser(sam, ann)
    for player in (ben, cat, ann):
        members.leave(club, player)
    assert club.archived_at
    assert listed(club) == ["Sam"]


def test_typing_a_listed_name_at_the_invitation_says_how_to_get_it(client, club, sam):
    page = client.post(f"/invite/{club.invitation}/", {"nickname": "sam"})
    assert "ask an organiser for your personal link" in page.text
    assert Player.objects.filter(is_guest=True).count() == 1


def test_an_account_of_the_same_name_takes_nothing_and_both_sides_are_told(client, club, ann, sam):
    client.force_login(make_player("Sam"))
    assert "can hand you its results" in client.post(f"/invite/{club.invitation}/", follow=True).text
    assert listed(club) == ["Sam 2"]
    assert Note.objects.get(player=ann).path == f"/clubs/{club.slug}/members/{sam.pk}/"
