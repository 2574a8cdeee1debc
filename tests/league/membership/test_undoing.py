"""What follows when two memberships become one, and undoing that."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts.models import Player
from games.league.corrections import amending
from games.league.imports import storing
from games.league.membership import handover, listing, members, undoing
from games.league.models import (
    Adjustment,
    CarriedPoints,
    Correction,
    Entrant,
    EventSeat,
    Handover,
    Regular,
    SheetSeat,
)
from games.league.points import results, tally
from games.players.deletion import delete_account
from games.players.export import export
from games.players.guests import clear_guests, merge_guest
from games.refusals import Refused
from tests.factories import make_guest, make_player
from tests.support.corrections import correct
from tests.support.league import in_order, make_event, play_game, started
from tests.support.membership import NAME, client_of, enter_result, night, points, seat_game, state, take
from tests.support.results import staff

pytestmark = pytest.mark.django_db


def undo(club):
    undoing.undo(club.handovers.earliest("pk"), club.founder)


@pytest.mark.parametrize("way", ["link", "hand-over", "log-in"])
def test_everything_follows_and_an_undo_puts_it_back(club, ann, ben, cat, way):
    members.join(club, old := make_guest("Sam"), club.invitation)
    joined, clash = night(club, [old, ann], [ben, ann]), night(club, [old, ben, ann])
    season, coming = club.seasons.get(), make_event(club, old, weekly=True)
    coming.entrants.update(in_the_hall=True)
    coming.entrants.create(player=ben)
    coming.series.regulars.create(player=old)
    coming.sheet_seats.create(game=1, table=1, member=club.member(old))
    for place in ({"event": joined}, {"event": clash}, {"season": season}):
        Adjustment.objects.create(player=old, points=-2, by=ann, reason="Late", **place)
    CarriedPoints.objects.bulk_create(
        CarriedPoints(season=season, player=one, points=5) for one in (old, ben)
    )
    past = club.seasons.create(name="Past", first_day="2020-01-01", last_day="2020-03-01")
    past.carried.create(player=old, points=70)
    results.add_up(list(Entrant.objects.values_list("pk", flat=True)))
    tally.events([joined, clash])
    tally.season(past)
    before = state(club)
    {
        "link": lambda: take(club, old, ben),
        "hand-over": lambda: handover.hand_over(club.member(old), club.member(ben), ann),
        "log-in": lambda: merge_guest(old, ben),
    }[way]()
    assert (points(joined), points(clash)) == ({ben.pk: 22, ann.pk: 0}, {ben.pk: 6, ann.pk: 0})
    assert season.lines.values_list("carried", "adjusted", "points").get(player=ben) == (10, -2, 178)
    assert past.trophies.get().player == past.lines.get().player == ben
    assert coming.entrants.get().in_the_hall
    assert Regular.objects.get().player == SheetSeat.objects.get().member.player == ben
    assert joined.tables.first().entered_by == ben
    if way != "log-in":
        undo(club)
        assert state(club) == before


def test_an_undo_brings_back_the_dropped_seat_of_a_lost_browser(club, ann):
    old, new = make_guest("Sam"), make_guest("Sam B")
    event = play_game(started([ann, old, new], club, games=1), in_order(new, ann, old))
    match = event.tables.get().match
    match.participants.filter(player=old).update(absent=True)
    match.entries.filter(kind="move").update(actor="clock")
    results.record(match)
    before = state(club)
    take(club, old, new)
    assert EventSeat.objects.count() == 2
    correct(ann, event.tables.get(), Ann=0)
    undo(club)
    amending.undo_correction(Correction.objects.get(), ann)
    assert state(club) == before


@pytest.mark.parametrize("then", ["nothing", "logs in", "is deleted"])
def test_the_taker_keeps_what_they_earned_since(club, ann, ben, sam, then):
    first = night(club, [sam, ann], [ann, ben])
    taker = take(club, sam)
    enter_result(seat_game(first, 3, [taker, ben]), taker, ben)
    later = night(club, [taker, ann])
    enter_result(first.tables.first(), ann, taker)  # A correction.
    if then == "logs in":
        merge_guest(taker, taker := make_player())
    elif then == "is deleted":
        delete_account(taker)
    Player.objects.update(date_joined=timezone.now() - timedelta(days=400))
    clear_guests()
    undo(club)
    assert points(first) == {ann.pk: 24, taker.pk: 12, sam.pk: 0, ben.pk: 0}
    assert points(later) == {taker.pk: 12, ann.pk: 0}
    assert (club.member(sam).listed, club.member(sam).player.name, club.member(taker)) == (True, NAME, None)


def test_an_account_that_the_taker_logs_in_to_keeps_what_was_its_own(club, ann, ben, sam):
    night(club, [sam, ben, ann])
    night(club, [sam, ann], [ben, ann])
    before = state(club)
    merge_guest(take(club, sam), ben)
    undo(club)
    assert state(club) == before


def test_an_old_guest_who_has_logged_in_gets_it_back_on_their_account(club, ann):
    members.join(club, old := make_guest("Sam"), club.invitation)
    event = night(club, [old, ann])
    take(club, old)
    merge_guest(old, account := make_player())
    undo(club)
    assert club.member(account)
    assert event.trophies.get().player == account


@pytest.fixture
def bring_in(club, tmp_path):
    def night_of(*games):
        rows = [
            f"{game},1,{name},{place}"
            for game, names in enumerate(games, 1)
            for place, name in enumerate(names, 1)
        ]
        (path := tmp_path / "night.csv").write_text("\n".join(["game,table,player,place", *rows]))
        call_command("import_results", club.slug, path, date=str(club.day_of(timezone.now())))
        return club.events.get()

    return night_of


def undo_import(club):
    storing.undo(storing.stored(club).last(), club.founder)


def test_an_undo_follows_a_night_that_was_brought_in_again(club, ann, sam, bring_in):
    bring_in(["Ann", NAME])
    take(club, sam)
    event = bring_in([NAME, "Ann"], [NAME, "Ann"])
    undo(club)
    assert points(event) == {sam.pk: 24, ann.pk: 0}
    undo_import(club)
    assert points(event) == {sam.pk: 0, ann.pk: 12}


def test_an_undo_follows_results_that_an_import_put_back(club, ann, ben, sam, bring_in):
    bring_in([NAME, "Ann"], ["Ann", "Ben"])
    event = bring_in(["Ann", "Ben"], ["Ann", NAME])
    take(club, sam, ben)
    undo_import(club)
    undo(club)
    assert points(event) == {sam.pk: 12, ann.pk: 12, ben.pk: 0}


def test_the_taker_keeps_a_line_that_a_later_import_gave_to_their_own_name(club, ann, ben, sam, bring_in):
    bring_in(["Ann", NAME])
    take(club, sam, ben)
    event = bring_in(["Ben", "Ann", NAME])
    undo(club)
    assert points(event)[ben.pk] == 12


def test_carried_points_that_were_replaced_go_back_too(club, sam):
    season = club.seasons.get()
    season.carried.create(player=sam, points=5)
    taker = take(club, sam)
    season.carried.all().delete()
    season.carried.create(player=taker, points=7)
    undo(club)
    assert season.lines.values_list("player", "points").get() == (sam.pk, 7)


def test_staff_and_the_takers_download_show_a_hand_over(club, ann, ben, sam):
    night(club, [sam, ann])
    take(club, sam, ben)
    assert export(ben)["hand_overs"][0]["to_you"]
    assert export(ben)["events"][0]["games"][0]["points"] == 12
    assert NAME in client_of(staff("change_club")).get("/admin/league/handover/").text


def test_a_second_link_is_undone_first(club, ann, sam):
    night(club, [sam, ann])
    before = state(club)
    take(club, take(club, sam))
    with pytest.raises(Refused, match="Undo that first"):
        undo(club)
    client, path = client_of(ann), f"/clubs/{club.slug}/hand-overs/"
    assert client.get(path).text.count("Undo it") == 2
    for record in Handover.objects.order_by("-pk"):
        for _ in range(2):
            client.post(f"{path}undo/", {"shown": record.pk})
    assert state(club) == before


def test_two_memberships_that_one_person_took_go_back_in_any_order(club, ann, sam):
    listing.add_pasted(club, ann, "Jo")
    jo = club.members.latest("pk").player
    night(club, [sam, ann], [jo, ann])
    before = state(club)
    taker = take(club, jo, take(club, sam))
    undo(club)
    assert club.member(taker)
    undo(club)
    assert state(club) == before
