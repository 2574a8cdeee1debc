import pytest
from django.core.management import CommandError, call_command

from accounts.models import Player
from games.league.models import Club
from games.models import Match, Room, WinCount
from tests.factories import make_guest
from tests.support.imports import bring_night
from tests.support.results import member, standings

pytestmark = pytest.mark.django_db


def test_demo_adds_labelled_players_and_matches_that_replay(client, monkeypatch):
    monkeypatch.setattr("games.demo.club.NIGHTS", 1)
    for _ in range(2):
        call_command("demo", matches=8)
    players = Player.objects.filter(is_guest=False)
    assert len(players) == 12
    assert all(player.name.startswith("Demo ") and not player.has_usable_password() for player in players)
    assert Match.objects.exclude(sequence=None).exclude(source="event").count() == 16
    club = Club.objects.get(slug="demo-club")
    assert sorted(event.state for event in club.events.all()) == ["finished", "finished", "scheduled"]
    assert list(club.events.get(in_hall=True).entrants.values_list("played", flat=True)) == [3] * 15
    assert club.members.filter(listed=True).count() == 3
    assert b"The race" in client.get(club.seasons.get().get_absolute_url()).content
    assert WinCount.objects.exists()
    assert not Room.objects.filter(closed_at=None).exists()
    before = standings()
    call_command("rebuild")
    assert standings() == before
    call_command("demo", remove=True)
    assert not Player.objects.filter(is_active=True).exists()


def test_demo_never_plays_as_a_real_account():
    member("demo priya")
    with pytest.raises(CommandError, match="own account"):
        call_command("demo", matches=1, force=True)
    assert not Match.objects.exists()


def test_demo_refuses_a_silly_number():
    with pytest.raises(CommandError, match="from 1 to"):
        call_command("demo", matches=0)


def test_demo_joins_real_players_only_when_told_and_can_be_taken_out(client):
    member("Host", is_staff=True)
    call_command("demo", event=2, games=1)
    make_guest("Zoe")
    with pytest.raises(CommandError, match="real players"):
        call_command("demo", event=2, games=1)
    member("Demo Man")
    call_command("demo", event=2, games=1, force=True)
    assert WinCount.objects.filter(listed=True).exists()
    call_command("demo", remove=True)
    assert {player.name for player in Player.objects.filter(is_active=True)} == {"Host", "Zoe", "Demo Man"}
    for page in ("/", "/clubs/", "/leaderboard/"):
        assert "Demo" not in client.get(page).text
    assert not WinCount.objects.filter(listed=True).exists()
    assert client.get("/clubs/demo-club/").status_code == 404
    call_command("demo", event=2, games=1, force=True)
    assert client.get("/clubs/demo-club/").status_code == 200


def test_names_brought_in_to_the_demo_club_are_no_real_players():
    call_command("demo", event=2, games=1)
    bring_night(Club.objects.get(slug="demo-club"))
    call_command("demo", event=2, games=1)
    call_command("demo", remove=True)
    assert not Player.objects.filter(is_active=True).exists()
