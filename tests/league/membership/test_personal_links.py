"""Taking over a membership with a personal link, and undoing that."""

import secrets
from datetime import timedelta

import pytest
from django.apps import apps
from django.db.models import F
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from games.league.membership import handover, links, listing, members, undoing
from games.league.models import (
    Adjustment,
    CarriedPoints,
    Entrant,
    Event,
    EventSeat,
    EventTable,
    Handover,
    PersonalLink,
    Regular,
    SeasonLine,
    SheetSeat,
    Trophy,
)
from games.league.points import results, scoring, standings, tally
from games.models import Note
from games.players.bans import ban
from games.players.deletion import delete_account
from games.players.export import export
from games.players.guests import clear_guests, merge_guest
from games.refusals import Refused
from tests.factories import make_guest, make_player
from tests.support.league import in_order, make_club, make_event, play_event, play_game, started

pytestmark = pytest.mark.django_db

NAME = "Samantha Nomvula Naidoo-van der Merwe Jr"


@pytest.fixture
def sam(club, ann):
    listing.add_pasted(club, ann, NAME)
    return club.members.get(listed=True).player


def link_for(club, player, by=None):
    member = club.members.get(player=player)
    return links.make(member, by or club.founder, secrets.token_hex(), links.version(member))


def take(club, old, taker=None):
    taker = taker or make_guest()
    links.take(link_for(club, old), taker, make_guest)
    return taker


def client_of(player):
    client = Client()
    client.force_login(player)
    return client


def seat_game(event, game, players):
    table = event.tables.create(game=game, number=1, real_cards=True)
    for player in players:
        table.seats.create(entrant=event.entrants.get_or_create(player=player)[0])
    return table


def enter_result(table, *players):
    """They finish in this order."""
    seats = [table.seats.get(entrant__player=player).pk for player in players]
    finishes = scoring.by_scores([10 * place for place in range(len(players))])
    results.write(table, dict(zip(seats, finishes, strict=True)), players[0])
    results.recount(table)


def night(club, *games):
    now = timezone.now()
    plan = {"name": "Hall night", "options": club.options, "in_hall": True, "games": len(games)}
    times = {"starts_at": now, "deadline": now, "day": club.day_of(now)}
    event = club.events.create(state=Event.State.FINISHED, seated=len(games), **plan, **times)
    for game, players in enumerate(games, 1):
        enter_result(seat_game(event, game, players), *players)
    return event


def points(event):
    return {line.player_id: line.totals.points for line in standings.of_event(event) if line.rank}


def state(club):
    """All that the club shows of who has what."""
    rows = (
        club.members.filter(left_at=None).values_list("player", "listed", "joined_at"),
        Entrant.objects.values_list(
            "event", "player", "points", "played", "unranked", "withdrawn", "in_the_hall"
        ),
        EventSeat.objects.values_list("pk", "entrant__player", "points"),
        EventTable.objects.values_list("pk", "entered_by"),
        SeasonLine.objects.values_list("season", "player", "points", "carried", "adjusted"),
        Trophy.objects.values_list("event", "season", "player"),
        Adjustment.objects.values_list("pk", "player"),
        CarriedPoints.objects.values_list("pk", "player"),
        Regular.objects.values_list("series", "player"),
        SheetSeat.objects.values_list("pk", "member__player"),
    )
    return [set(one) for one in rows]


def undo(club):
    undoing.undo(club.handovers.earliest("pk"), club.founder)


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
    undo(club)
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


def test_an_undo_survives_results_being_brought_in_again(club, ann, sam):
    event, season = night(club, [sam, ann]), club.seasons.get()
    season.carried.create(player=sam, points=5)
    taker = take(club, sam)
    event.tables.all().delete()
    event.entrants.all().delete()
    season.carried.all().delete()
    season.carried.create(player=taker, points=7)
    for game in (1, 2):
        enter_result(seat_game(event, game, [taker, ann]), taker, ann)
    undo(club)
    assert points(event) == {sam.pk: 24, ann.pk: 0}
    assert season.carried.get().player == sam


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
