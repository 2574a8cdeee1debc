import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games import rooms
from games.friends import invitations
from games.friends.models import Friendship
from games.models.time_control import DAY
from tests.factories import make_room
from tests.support.jobs import run_jobs


@pytest.fixture
def phone(ann, ben, browser_of, subscribe):
    Friendship.objects.bulk_create([Friendship(player=ann, friend=ben), Friendship(player=ben, friend=ann)])
    return subscribe(browser_of(ben), kinds=["challenge"])


def test_a_challenge_and_an_invitation_are_each_told_once(ann, ben, phone):
    room = make_room(ann, timer=15)
    for _ in range(2):
        invitations.challenge(ann, ben, DAY)
        invitations.invite(ann, ben, room)
        run_jobs()
    assert sorted((push.message["title"], push.message["body"]) for push in phone.pushes) == [
        ("Ann challenges you", "Durban, a day a turn."),
        ("Ann invites you to a table", "Durban, 15 s a turn."),
    ]


@pytest.mark.parametrize("end", ["accepted", "declined", "withdrawn"])
def test_one_that_is_over_before_its_job_runs_is_not_told(ann, ben, phone, end):
    room = invitations.challenge(ann, ben, DAY)
    if end == "withdrawn":
        rooms.leave(room, ann)
    else:
        (invitations.accept if end == "accepted" else invitations.decline)(ben, room)
    assert run_jobs() >= 2
    assert phone.pushes == []


def test_the_offer_is_made_to_someone_with_a_friend_who_has_not_taken_it(ann, ben, phone, browser_of):
    assertContains(browser_of(ann).get("/friends/"), "Notify me")
    assertNotContains(browser_of(ben).get("/friends/"), "Notify me")
    Friendship.objects.all().delete()
    assertNotContains(browser_of(ann).get("/friends/"), "Notify me")
