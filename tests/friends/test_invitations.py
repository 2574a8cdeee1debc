import pytest

from accounts.limits import TooOften
from common.jobs.models import Job
from games import rooms
from games.friends import friendships, invitations
from games.friends.invitations import CHALLENGE_TIMERS, accept, challenge, decline, invite
from games.friends.models import Invitation
from games.live.messaging import presence
from games.models import Bulletin, Room
from games.notify.jobs import fan_out
from games.refusals import NotAllowed, Refused
from tests.factories import make_player, make_room
from tests.support.rooms import fresh, names, unseen
from tests.support.sockets import alerts_of

pytestmark = pytest.mark.usefixtures("friends")
LIVE, SLOW = CHALLENGE_TIMERS["live"], CHALLENGE_TIMERS["slow"]


def last_told():
    bulletin = Bulletin.objects.exclude(html="").last()
    return bulletin.player_ids, bulletin.html


def test_a_challenge_sent_twice_is_signalled_once_and_dealt_when_accepted(ann, ben):
    room = challenge(ann, ben, LIVE)
    assert challenge(ann, ben, LIVE) == room
    assert Job.objects.filter(task_path=fan_out.module_path).count() == 1
    assert "challenges you" in alerts_of(ben)[0].html
    for _ in range(2):
        accept(ben, room)
    assert (fresh(room).phase, room.matches.count(), alerts_of(ben)) == ("playing", 1, [])


def test_two_who_challenge_each_other_play_one_match(ann, ben):
    assert challenge(ann, ben, LIVE) == challenge(ben, ann, LIVE)
    assert Room.objects.get().phase == "playing"


@pytest.mark.parametrize(("timer", "phase"), [(LIVE, "waiting"), (SLOW, "playing")])
def test_only_a_slow_challenge_starts_without_its_challenger(ann, ben, timer, phase):
    room = challenge(ann, ben, timer)
    unseen(room, ann, minutes=5)
    accept(ben, room)
    assert fresh(room).phase == phase
    assert last_told()[0] == [ann.pk]
    assert room.get_absolute_url() in last_told()[1]


@pytest.mark.parametrize(("minutes_away", "phase"), [(0, "waiting"), (5, "closed")])
def test_a_declined_challenges_room_stays_only_while_the_challenger_is_in_it(ann, ben, minutes_away, phase):
    room = challenge(ann, ben, LIVE)
    unseen(room, ann, minutes=minutes_away)
    decline(ben, room)
    assert (fresh(room).phase, alerts_of(ben)) == (phase, [])
    assert "declined your challenge" in alerts_of(ann)[0].html


def test_an_invitation_gives_a_seat_and_leaves_the_start_to_the_owner(ann, ben):
    room = make_room(ann, size=2)
    invite(ann, ben, room)
    accept(ben, room)
    assert (names(room), fresh(room).phase) == (["Ann", "Ben"], "waiting")


@pytest.mark.parametrize("moving_on", ["start", "leave", "close", "block"])
def test_an_invitation_lapses_when_its_room_or_the_friendship_moves_on(ann, ben, moving_on):
    room = make_room(ann, make_player())
    invite(ann, ben, room)
    presence.mark_seen([ben.pk])
    invitations.drop_lapsed()
    assert Invitation.objects.exists()
    Bulletin.objects.all().delete()
    {
        "start": lambda: rooms.start(room, ann),
        "leave": lambda: rooms.leave(room, ann),
        "close": lambda: rooms.close(room),
        "block": lambda: friendships.block(ben, ann),
    }[moving_on]()
    assert alerts_of(ben) == []
    with pytest.raises(Refused, match="no longer open"):
        accept(ben, room)
    invitations.drop_lapsed()
    assert not Invitation.objects.exists()
    assert any(ben.pk in bulletin.player_ids for bulletin in Bulletin.objects.all())


def test_only_a_seated_friend_invites_and_only_the_invited_accept(ann, ben):
    stranger, room = make_player(), make_room(ann)
    for refused in (
        lambda: challenge(stranger, ann, LIVE),
        lambda: invite(ann, stranger, room),
        lambda: invite(ben, ann, room),
    ):
        with pytest.raises(NotAllowed):
            refused()
    invite(ann, ben, room)
    with pytest.raises(Refused):
        accept(stranger, room)
    decline(stranger, room)
    assert Invitation.objects.count() == 1


def test_a_challenge_past_the_limit_leaves_no_room_behind(ann, ben, monkeypatch):
    monkeypatch.setattr("accounts.limits.time.time", lambda: 1e9)
    for _ in range(invitations.INVITATIONS.most):
        invitations.INVITATIONS.count(ann.pk)
    with pytest.raises(TooOften):
        challenge(ann, ben, LIVE)
    assert not Room.objects.exists()
