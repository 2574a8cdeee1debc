"""An archived club: the game in play still counts, nobody takes it over, and staff can take things down."""

import pytest

from games.league.membership import clubs, listing, members
from games.league.models import Club
from games.league.sharing import link
from games.refusals import Refused
from tests.support.corrections import client_of, notes_of, points, send
from tests.support.hall import seated_in_a_hall
from tests.support.league import sweep
from tests.support.results import staff

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("plan", [{"games": 3}, {"format": "knockout"}])
def test_the_game_in_the_hall_counts_and_is_the_last(club, ann, ben, cat, plan):
    event = seated_in_a_hall([ben, cat], club, **plan)
    table = event.tables.get()
    members.archive(club)
    assert send(ben, table, Ben=0, Cat=30)["outcome"] == "entered"
    assert (sweep(event).state, points(event)) == ("finished", {"Ben": 12, "Cat": 0})
    assert send(ben, table, Ben=0, Cat=30)["outcome"] == "same"
    assert send(cat, table, Ben=30, Cat=0) == {"outcome": "refused", "message": "This club is archived."}
    assert not table.disputes.exists()


def test_nobody_is_told_that_they_now_run_it(club, ann, ben):
    members.archive(club)
    assert members.after_leaving(club.member(ann)) == "Your results stay."
    members.leave(club, ann)
    assert (club.organiser_ids(), notes_of(ben)) == ([], [])


def test_staff_can_still_take_down_a_name_a_notice_and_the_link(club, ann):
    gogo, rude = listing.add_listed(club, ["Gogo", "Rude"])
    clubs.edit(club, ann, notice="Rude words")
    link.replace(club, ann, "")
    members.archive(club)
    with pytest.raises(Refused, match="archived"):
        clubs.edit(club, ann, open=True)
    with pytest.raises(Refused, match="archived"):
        link.replace(club, ann, club.tables_secret)

    helper = staff("change_club")
    desk = client_of(helper)
    desk.post(f"/admin/league/club/{club.pk}/change/", {"name": club.name, "notice": ""})
    for model, action, row in (
        ("club", "turn_off_the_read-only_link", club),
        ("member", "erase_the_listed_name", club.member(gogo)),
    ):
        desk.post(f"/admin/league/{model}/", {"action": action, "_selected_action": row.pk, "confirmed": "y"})
    listing.respell(club.member(rude), helper, "Polite")
    assert Club.objects.values_list("notice", "tables_secret").get(pk=club.pk) == ("", None)
    for player in (gogo, rude):
        player.refresh_from_db()
    assert (gogo.name, rude.name) == ("Deleted player", "Polite")
