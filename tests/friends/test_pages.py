import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import Player
from games.friends import friendships, invitations
from games.friends.handles import handle_of, page_of
from games.friends.models import FriendRequest, Friendship, Hidden, Invitation
from games.live.messaging import topics
from games.models import Block, Bulletin, Seat
from games.players.bans import ban
from games.players.deletion import delete_account
from games.players.guests import merge_guest
from games.players.renaming import rename_by_staff
from tests.factories import make_guest, make_player, make_room
from tests.support.results import ended
from tests.support.sockets import alerts_of

ABOUT_A_PLAYER = ("ask", "accept", "decline", "remove", "block", "unblock", "challenge")


def posts(other, room):
    return [
        *(reverse(f"friend_{name}", args=[handle_of(other)]) for name in ABOUT_A_PLAYER),
        reverse("friend_invite", args=[handle_of(other), room.code]),
        reverse("invitation_accept", args=[room.code]),
        reverse("invitation_decline", args=[room.code]),
        reverse("friends_presence"),
    ]


def stored():
    return [list(model.objects.values()) for model in (Friendship, Invitation, Seat)]


def test_every_route_refuses_the_wrong_method(client, ann, ben):
    client.force_login(ann)
    assert {client.get(url).status_code for url in [*posts(ben, make_room(ann)), "/friends/name/"]} == {405}
    assert {client.post(url).status_code for url in ("/friends/", page_of(ben))} == {405}


@pytest.mark.parametrize("logged_in", [False, True])
def test_a_stranger_changes_nothing_between_two_friends(client, ann, ben, friends, logged_in):
    room = invitations.challenge(ann, ben, 15)
    before = stored()
    if logged_in:
        client.force_login(make_player())
    for url in posts(ann, room)[1:]:
        assert client.post(url, {"pace": "live"}).status_code in ((302, 403) if logged_in else (403,)), url
    assert stored() == before
    assert logged_in or not (Block.objects.exists() or Hidden.objects.exists())


@pytest.mark.parametrize("handle", ["{pk}", "{pk}-0000000000000000", "9" * 5000, "-", "x-y"], ids=range(5))
def test_a_link_cannot_be_guessed(client, ann, handle):
    assert client.get(f"/friends/with/{handle.format(pk=ann.pk)}/").status_code == 404


def test_a_newcomer_asks_through_a_link_under_a_name_of_their_choosing(client, ann):
    url = reverse("friend_ask", args=[handle_of(ann)])
    assert "Add as a friend" in client.get(page_of(ann)).text
    assert "errorlist" in client.post(url, {"nickname": "x" * 40}).text
    assert Player.objects.count() == 1
    assert "You have asked" in client.post(url, {"nickname": "Zanele"}, follow=True).text
    assert FriendRequest.objects.get(recipient=ann).sender.name == "Zanele"


def test_a_profile_and_a_result_offer_to_add_only_other_people(client, ann, ben):
    match, offer = ended(ann, ben), reverse("friend_ask", args=[handle_of(ben)])
    pages = (ben.get_absolute_url(), match.get_absolute_url(), reverse("after", args=[match.room.code]))
    for viewer, offered in ((ann, [True] * 3), (ben, [False] * 3), (make_player(), [True, False, False])):
        client.force_login(viewer)
        assert [offer in client.get(page).text for page in pages] == offered


def test_a_refusal_reaches_a_page_that_stays_as_an_alert(client, ann, ben):
    client.force_login(ann)
    answer = client.post(reverse("friend_accept", args=[handle_of(ben)]), headers={"HX-Request": "true"})
    assert answer.status_code == 409
    assert "no longer open" in Bulletin.objects.get(player_ids=[ann.pk]).html


def test_a_name_stays_text(client, ann):
    guest = make_guest('<i>"x')
    friendships.ask(guest, ann)
    client.force_login(ann)
    for html in (
        alerts_of(ann)[0].html,
        client.get("/friends/").text,
        client.get(page_of(guest)).text,
    ):
        assert "&lt;i&gt;&quot;x" in html
        assert "<i>" not in html


def test_the_page_takes_no_more_queries_for_more_people(client, ann, befriend):
    def queries():
        befriend(friend := make_player(), ann)
        invitations.challenge(friend, ann, 15)
        friendships.ask(make_player(), ann)
        friendships.ask(ann, make_player())
        friendships.block(ann, make_player())
        ended(ann, make_player())
        with CaptureQueriesContext(connection) as made:
            assert client.get("/friends/").status_code == 200
        return len(made)

    client.force_login(ann)
    assert queries() == queries()


def test_a_name_that_is_changed_here_reaches_the_guests_tables(client, ann):
    guest = make_guest("Sam")
    room = make_room(ann, guest)
    room.refresh_from_db()
    before = room.version
    client.force_login(guest)
    client.post("/friends/name/", {"nickname": "Sipho"})
    room.refresh_from_db()
    assert room.version > before


@pytest.mark.parametrize("change", [lambda player: rename_by_staff(player, "Anna"), ban, delete_account])
def test_open_friends_pages_hear_of_a_new_name_a_ban_or_a_deletion(ann, ben, friends, change):
    asked, asker, stranger = (make_player() for _ in range(3))
    friendships.ask(ann, asked)
    friendships.ask(asker, ann)
    Bulletin.objects.all().delete()
    change(ann)
    others = (ben, asked, asker, stranger)
    assert [one for one in others if topics.version(friendships.friends_topic(one.pk))] == [ben, asked, asker]


def test_an_open_friends_page_hears_that_a_guest_has_logged_in(ann, ben, befriend):
    befriend(guest := make_guest(), ben)
    Bulletin.objects.all().delete()
    merge_guest(guest, ann)
    assert topics.version(friendships.friends_topic(ben.pk))
