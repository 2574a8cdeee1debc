"""Taking over a membership with a personal link."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.db.models import F
from django.test import Client

from accounts.models import Player
from games.league.membership import links, members
from games.league.models import (
    PersonalLink,
)
from games.models import Note
from games.players.bans import ban
from games.players.export import export
from games.players.guests import merge_guest
from games.refusals import Refused
from tests.factories import make_guest, make_player
from tests.support.league import in_order, make_club, make_event, play_event, started
from tests.support.membership import (
    NAME,
    client_of,
    enter_result,
    link_for,
    night,
    points,
    seat_game,
    state,
    take,
)

pytestmark = pytest.mark.django_db


def test_a_newcomer_becomes_the_member_with_one_tap_and_the_link_is_spent(client, club, ann, sam):
    event, path = night(club, [sam, ann]), f"/personal/{link_for(club, sam)}/"
    before = state(club)
    assert "results from 1 event" in client.get(path).text
    assert state(club) == before
    assert client.post(path).url == club.get_absolute_url()
    guest = club.members.get(player__is_guest=True)
    assert (guest.player.name, guest.listed, guest.player.is_listed) == (NAME, False, False)
    assert points(event) == {guest.player_id: 12, ann.pk: 0}
    # Their own second tap leads to the club. Someone who was a moment later is told, and is made no guest.
    assert client.post(path).url == club.get_absolute_url()
    players = Player.objects.count()
    assert Client().post(path).status_code == 404
    assert Player.objects.count() == players


def test_a_lost_answer_leaves_the_membership_with_that_browser(club, sam):
    client, path = Client(), f"/personal/{link_for(club, sam)}/"
    client.get(path)
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    client.post(path, {"submit_key": "tap"})
    client.cookies.clear()
    client.cookies.load(cookies)
    assert client.get(path, headers={"Accept": "text/html"}).url == club.get_absolute_url()


def test_the_token_is_stored_nowhere_and_a_reload_shows_the_same_link(client, club, ann, sam):
    client.force_login(ann)
    path = f"/clubs/{club.slug}/members/{club.member(sam).pk}/"
    client.get(path)
    form = {"nonce": "a", "shown": "", "submit_key": "tap"}
    token, again = (client.post(f"{path}link/", form).context["token"] for _ in range(2))
    assert token == again
    assert client.get(f"/personal/{token}/qr.svg").status_code == 200
    assert token not in repr(
        [list(model.objects.values()) for model in apps.get_models() if model._meta.managed]
    ) + repr(export(ann))
    newer = link_for(club, sam)
    assert client.post(f"{path}link/", form).status_code == 302
    assert (bool(links.find(token)), bool(links.find(newer))) == (False, True)


@pytest.mark.parametrize(
    "cause", ["age", "demoted", "banned", "archived", "removed", "signed up", "logged in"]
)
def test_a_link_dies(client, club, ann, ben, cause):
    guest = make_guest("Sam")
    member = members.join(club, guest, club.invitation)
    members.make_organiser(club.member(ben), ann)
    path = f"/personal/{link_for(club, guest, ben)}/"
    {
        "age": lambda: PersonalLink.objects.update(made_at=F("made_at") - timedelta(days=7)),
        "demoted": lambda: [
            act(club.member(ben), ann) for act in (members.unmake_organiser, members.make_organiser)
        ],
        "banned": lambda: ban(ben),
        "archived": lambda: members.archive(club),
        "removed": lambda: [act(member, ann) for act in (members.remove, members.allow_back)],
        "signed up": lambda: Player.objects.filter(pk=guest.pk).update(is_guest=False),
        "logged in": lambda: merge_guest(guest, make_guest("Sammy")),
    }[cause]()
    answers = client.get(path), client.post(path), client.get(f"{path}qr.svg")
    assert [answer.status_code for answer in answers] == [404] * 3
    assert not any("Berea" in answer.text for answer in answers)


def test_the_wrong_visitor_is_told_why_and_the_link_stays_good(club, ann, ben):
    members.join(club, guest := make_guest("Sam"), club.invitation)
    members.remove(club.member(ben), ann)
    token = link_for(club, guest)
    for visitor, why in ((ann, "You organise"), (ben, "removed you"), (guest, "yours already")):
        assert why in client_of(visitor).post(f"/personal/{token}/").text
    assert links.find(token)
    assert Client().get(club.get_absolute_url()).status_code == 404


def test_there_is_none_for_the_signed_up_the_removed_or_the_seated(client, club, ann, ben, sam):
    token = link_for(club, sam)
    table = seat_game(make_event(club, in_hall=True), 1, [sam, ann])
    assert "is at table 1" in client.post(f"/personal/{token}/").text
    for player, why in ((sam, "when its result is in"), (ben, "signed up")):
        with pytest.raises(Refused, match=why):
            link_for(club, player)
    enter_result(table, sam, ann)
    members.remove(club.member(sam), ann)
    with pytest.raises(Refused, match="removed"):
        link_for(club, sam)


def test_it_takes_nothing_else_of_the_old_guests_who_is_told(club, ann):
    guest = make_guest("Sam")
    other = make_club(None, guest)
    event = play_event(started([ann, guest], club, games=1), in_order(guest, ann))
    account = take(club, guest, make_player())
    assert points(event)[account.pk] == 12
    assert (bool(other.member(guest)), other.member(account), club.member(guest)) == (True, None, None)
    assert event.tables.get().match.participants.filter(player=guest).exists()
    assert "personal link" in Note.objects.get(player=guest).text
