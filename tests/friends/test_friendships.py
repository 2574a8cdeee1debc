import pytest
from django.utils import timezone

from accounts.limits import TooOften
from accounts.models import Player
from games.friends import friendships, people
from games.friends.friendships import are_friends
from games.friends.invitations import drop_lapsed
from games.friends.models import FriendRequest, Friendship
from games.live.messaging import presence
from games.models import Block
from games.players.bans import ban, unban
from games.players.deletion import delete_account
from games.players.export import export
from games.players.guests import clear_guests, merge_guest
from games.refusals import Refused
from games.rooms.matchmaking import quick
from games.rooms.matchmaking.headcount import headcount
from tests.factories import make_guest, make_match, make_player, make_room
from tests.support.results import BOT, ended
from tests.support.rooms import ago, unseen
from tests.support.sockets import alerts_of


def view_of(viewer, other):
    other.refresh_from_db()
    return people.seen_by(viewer, [other])[0]


def test_a_request_waits_for_its_recipient_and_takes_effect_once(ann, ben):
    for _ in range(2):
        friendships.ask(ann, ben)
    [alert] = alerts_of(ben)
    assert "Ann" in alert.html
    with pytest.raises(Refused, match="no longer open"):
        friendships.accept(ann, ben)
    for _ in range(2):
        friendships.accept(ben, ann)
    assert are_friends(ann, ben)
    assert (Friendship.objects.count(), alerts_of(ben)) == (2, [])


def test_two_who_ask_each_other_are_friends(ann, ben):
    friendships.ask(ann, ben)
    friendships.ask(ben, ann)
    assert are_friends(ann, ben)
    assert not FriendRequest.objects.exists()


def test_nobody_is_their_own_friend(ann):
    for change in (friendships.ask, friendships.block):
        with pytest.raises(Refused, match="That is you"):
            change(ann, ann)


def test_a_request_runs_out(ann, ben):
    friendships.ask(ann, ben)
    FriendRequest.objects.update(expires_at=timezone.now())
    assert alerts_of(ben) == []
    drop_lapsed()
    assert not FriendRequest.objects.exists()


def test_requests_and_friends_are_limited(ann, ben, befriend, monkeypatch):
    monkeypatch.setattr("accounts.limits.time.time", lambda: 1e9)
    for _ in range(friendships.REQUESTS.most):
        friendships.ask(ann, ben)
        friendships.drop_request(ann, ben)
    with pytest.raises(TooOften):
        friendships.ask(ann, ben)
    monkeypatch.setattr(friendships, "MOST_FRIENDS", 1)
    befriend(ben, ann)
    with pytest.raises(Refused, match="You have 1 friends"):
        befriend(make_player(), ann)


def test_only_friends_see_presence_and_it_can_be_hidden(ann, ben, friends):
    stranger = make_player()
    assert not view_of(ben, ann).online
    presence.mark_seen([ann.pk])
    assert (view_of(ben, ann).online, view_of(ben, ann).playing) == (True, False)
    make_match(ann, bots=1)
    assert view_of(ben, ann).playing
    assert (view_of(stranger, ann).online, view_of(stranger, ann).playing) == (False, False)
    friendships.hide(ann, True)
    assert (view_of(ben, ann).online, view_of(ben, ann).playing) == (False, False)


def test_played_lately_lists_people_who_could_be_friends_with_the_record(ann, ben, friends):
    cal, dee, rude = make_player("Cal"), make_guest("Dee"), make_player()
    ended(ann, cal, BOT)
    ended(dee, ann, ben, rude)
    friendships.block(ann, rude)
    listed = [(p.player.name, p.record.ahead, p.record.behind) for p in people.played_lately(ann)]
    assert listed == [("Dee", 0, 1), ("Cal", 1, 0)]


def test_a_block_ends_the_friendship_and_hides_later_requests_without_saying_so(ann, ben, friends):
    friendships.block(ann, ben)
    friendships.ask(ben, ann)
    assert (view_of(ben, ann).tie, view_of(ann, ben).tie) == ("asked", "blocked")
    assert alerts_of(ann) == []
    for change in (friendships.ask, friendships.accept):
        with pytest.raises(Refused):
            change(ann, ben)
    friendships.unblock(ann, ben)
    assert (view_of(ann, ben).tie, alerts_of(ann)) == ("none", [])


def test_quick_match_seats_nobody_with_someone_they_block_or_who_blocks_them(ann, ben):
    friendships.block(ann, ben)
    assert [quick.ask(player, "durban", 2).room for player in (ann, ben)] == [None, None]
    assert quick.search(ann).room is None
    others = [make_player() for _ in range(3)]
    rooms = [quick.ask(player, "durban", 4).room for player in (ann, ben, *others)]
    assert rooms[:-1] == [None] * 4
    assert {seat.player for seat in rooms[-1].seats.all()} == {ann, *others}


def test_the_headcount_is_of_people_who_are_there_now(ann, ben):
    gone, waiting = make_player(), make_player()
    presence.mark_seen([ann.pk, ben.pk, gone.pk, waiting.pk])
    make_match(ann, bots=3)
    unseen(make_match(ann, gone).room, gone, minutes=1)
    make_room(waiting)
    quick.ask(ben, "durban", 2)
    assert headcount() == (1, 1)
    quick.pause(ben)
    assert headcount() == (1, 0)


def test_a_guest_who_takes_part_is_never_cleared(ann, befriend):
    friend, asker, asked, blocker, _ = guests = [make_guest() for _ in range(5)]
    befriend(friend, ann)
    friendships.ask(asker, asked)
    friendships.block(blocker, ann)
    Player.objects.update(date_joined=ago(days=8))
    clear_guests()
    assert list(Player.objects.filter(is_guest=True).order_by("pk")) == guests[:4]


def test_a_guest_who_logs_in_brings_friends_blocks_and_requests(ann, ben, befriend):
    guest = make_guest()
    shared, new, rude, asking = (make_player() for _ in range(4))
    for other in (ann, shared, new):
        befriend(guest, other)
    for other in (shared, rude):
        befriend(ann, other)
    friendships.block(guest, rude)
    friendships.ask(asking, guest)
    friendships.ask(new, ann)
    friendships.hide(guest, True)
    merge_guest(guest, ann)
    ties = [view_of(ann, other).tie for other in (shared, new, rude, asking)]
    assert ties == ["friend", "friend", "blocked", "asking"]
    assert (Friendship.objects.count(), FriendRequest.objects.count()) == (4, 1)
    assert export(ann)["hidden_from_friends"]


def test_a_ban_hides_a_friend_until_it_is_lifted_and_takes_back_their_requests(ann, ben, friends):
    cal = make_player()
    friendships.ask(ann, cal)
    ban(ann)
    assert (people.friends_of(ben), alerts_of(cal)) == ([], [])
    unban(ann)
    assert [person.player for person in people.friends_of(ben)] == [ann]


def test_all_of_it_is_exported_and_deleted(ann, ben, friends):
    cal, dee = make_player("Cal"), make_player("Dee")
    friendships.block(ann, cal)
    friendships.block(dee, ann)
    friendships.ask(ann, dee)
    data = export(ann)
    assert [row["name"] for row in data["friends"] + data["blocked"]] == ["Ben", "Cal"]
    assert data["friend_requests"][0]["to"] == "Dee"
    delete_account(ann)
    assert not any(model.objects.exists() for model in (Friendship, FriendRequest, Block))
