import pytest
from django.utils import timezone

from games import coach
from games.daily.models import Sharer
from games.daily.sharing import set_sharing, shares
from games.friends.models import Friendship
from games.league.models import Club, Member
from games.models import Block
from games.players.deletion import delete_account
from games.players.export import export
from games.players.guests import merge_guest
from games.reviews.models import Review, SeatReview
from games.standings import void_match
from tests.factories import make_guest, make_player
from tests.support.results import BOT, ended

pytestmark = pytest.mark.django_db


def played(player, verdict="well", version=coach.VERSION):
    match = ended(player, BOT, daily=timezone.localdate())
    Review.objects.create(match=match, version=version, findings={"moves": []})
    seat = match.participants.get(seat=0)
    SeatReview.objects.create(participant=seat, accuracy=93, weight=0.001, verdict=verdict)
    return match


def befriend(one, other):
    Friendship.objects.bulk_create(
        [Friendship(player=one, friend=other), Friendship(player=other, friend=one)]
    )


def listed(client):
    return {seat.name for seat in client.get("/daily/").context["result"].companions}


def test_a_result_is_shown_only_by_choice_and_only_to_one_who_has_played(browser, ann, ben):
    befriend(ann, ben)
    theirs, client = played(ben), browser(ann)
    browser(ben).post("/daily/sharing/", {"shared": "on"})
    assert "Ben" not in client.get("/daily/").text
    played(ann)
    page = client.get("/daily/").text
    assert ("Ben" in page, "Played well, accuracy 93" in page, theirs.slug in page) == (True, True, False)
    assert listed(browser(ben)) == set()
    assert (export(ben)["shares_daily_results"], export(ann)["shares_daily_results"]) == (True, False)
    assert 'name="shared" autocomplete="off" checked' in browser(ben).get("/accounts/settings/").text
    assert "hidden" in browser(ben).post("/daily/sharing/", headers={"HX-Request": "true"}).text
    assert listed(client) == set()
    assert browser().post("/daily/sharing/").status_code == 403


def test_only_present_friends_and_club_mates_are_listed(browser, ann):
    names = ["Mate", "Left", "Blocker", "Blocked", "Banned", "Void", "Gone", "Cup", "Stranger"]
    people = {name: make_player(name) for name in names}
    matches = {name: played(player) for name, player in people.items()}
    played(ann)
    club = Club.objects.create(slug="ours", name="Ours", options={})
    cup = Club.objects.filter(of_the_site=True).first() or Club.objects.create(of_the_site=True, options={})
    Member.objects.bulk_create(Member(club=club, player=one) for one in [ann, *map(people.get, names[:6])])
    Member.objects.bulk_create(Member(club=cup, player=one) for one in (ann, people["Cup"]))
    befriend(ann, people["Gone"])
    for player in people.values():
        set_sharing(player, True)
    assert listed(browser(ann)) == {"Ann", *names[:7]}
    Member.objects.filter(player=people["Left"]).update(left_at=timezone.now())
    Block.objects.create(player=people["Blocker"], blocked=ann)
    Block.objects.create(player=ann, blocked=people["Blocked"])
    people["Banned"].is_active = False
    people["Banned"].save()
    void_match(matches["Void"])
    delete_account(people["Gone"])
    assert listed(browser(ann)) == {"Ann", "Mate"}
    assert not shares(people["Gone"])


def test_a_guests_choice_does_not_open_the_accounts_results(ann):
    guest = make_guest()
    set_sharing(guest, True)
    merge_guest(guest, ann)
    assert not Sharer.objects.exists()


@pytest.mark.parametrize(
    ("version", "said"), [(coach.VERSION, "too little to judge"), (4, "The coach is looking")]
)
def test_a_result_with_no_verdict_shows_no_accuracy(browser, ann, version, said):
    played(ann, verdict="", version=version)
    page = browser(ann).get("/daily/")
    assert said in page.text
    assert "daily-accuracy" not in page.text
    assert "accuracy" not in page.context["share"]
