"""L23: typing a night in afterwards."""

import json
from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from games.league.events import schedule
from games.league.membership import listing, members
from games.league.models import Event, EventSeat, Member
from games.league.paper import sheet, storing
from games.league.paper.naming import Unconfirmed
from games.league.paper.reading import Faulty
from games.league.points import seasons
from games.players.deletion import delete_account
from games.refusals import Refused
from tests.support.hall import seat_next
from tests.support.league import make_event, play_game, started, sweep

pytestmark = pytest.mark.django_db

FIRST = {"Ann": 5, "Ben": 20, "Cat": 31}


def typed(*games, places=False):
    """Each game is a list of tables, and each table maps names to what was typed beside them."""
    sent = [
        [
            {"number": number, "seats": [[name, str(value)] for name, value in table.items()]}
            for number, table in enumerate(tables, 1)
        ]
        for tables in games
    ]
    return json.dumps({"places": places, "games": sent})


def points(event):
    return {entrant.player.name: entrant.points for entrant in event.entrants.all()}


def season_table(club):
    return {line.player.name: line.points for season in club.seasons.all() for line in season.lines.all()}


def hall_game(club, *players):
    event = make_event(club, *players, in_hall=True)
    event.entrants.update(in_the_hall=True)
    seat_next(event)
    event.refresh_from_db()
    return event


@pytest.mark.parametrize("state", ["scheduled", "cancelled", "waiting", "closed"])
def test_a_night_that_never_got_going_is_typed_in_once(club, ann, state):
    event = make_event(club, weekly=True, in_hall=state == "closed")
    if state == "cancelled":
        schedule.cancel(event, ann)
    elif state != "scheduled":
        long_ago = timezone.now() - timedelta(hours=25 if state == "closed" else 0)
        Event.objects.update(starts_at=long_ago, deadline=long_ago, due_at=long_ago)
        assert sweep(event).state == ("finished" if state == "closed" else state)
    text = typed([FIRST], [{" ann ": " 9", "BEN": "٩", "Dot": 40}], [{"Ann": "", "Ben": ""}])
    for _ in range(2):
        storing.type_in(event, ann, text, ["Dot"])
    assert (event.state, event.seated, event.in_hall, event.end_reason) == ("finished", 3, True, "")
    assert points(event) == {"Ann": 21, "Ben": 15, "Cat": 0, "Dot": 0}
    assert season_table(club) == {"Ann": 105, "Ben": 75, "Cat": 0, "Dot": 0}
    assert [table.game for table in event.tables.void()] == [3]
    assert (event.trophies.get().player, Member.objects.filter(listed=True).count()) == (ann, 1)
    assert club.events.filter(state="scheduled").count() == 1


def test_places_alone(club, ann):
    event = make_event(club)
    storing.type_in(event, ann, typed([{"Ann": 1, "Ben": 1, "Cat": 2}], places=True))
    assert points(event) == {"Ann": 9, "Ben": 9, "Cat": 0}
    assert set(EventSeat.objects.values_list("score", flat=True)) == {None}


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ([{"Ann": "1o", "Ben": 3}], "Game 2, table 1: “1o” is not a score"),
        ([{"Ann": -1, "Ben": 3}], "“-1” is not a score"),
        ([{"Ann": "", "Ben": 3}], "“Ann” has no score"),
        ([{"": 7, "Ben": 3}], "“7” has no name"),
        ([{"Ann": 1}], "“Ann” is alone"),
        ([{"Ann": 1, "Ben": 3}, {"Cat": 1, "ANN": 2}], "Game 2, table 2: “ANN” is at table 1 already"),
        ([{"Ann": 1, "x" * 41: 3}], "can’t be listed"),
        ([], "Game 2 has no tables"),
    ],
)
def test_a_fault_is_named_and_nothing_is_stored(club, ann, tables, message):
    event = make_event(club)
    with pytest.raises(Faulty, match=message):
        storing.type_in(event, ann, typed([{"Ann": 1, "Dot": 2}], tables, [FIRST]), ["Dot"])
    assert (event.tables.count(), club.members.count(), event.state) == (0, 3, "scheduled")


def test_a_damaged_form_is_refused(club, ann):
    event = make_event(club)
    for text in (
        "",
        "[]",
        '{"places": 1, "games": [[{"number": 1, "seats": [[1, 2]]}]]}',
        typed([{"\ud800": 1}]),
    ):
        with pytest.raises(Refused, match="damaged"):
            storing.type_in(event, ann, text)


def test_a_new_name_is_asked_about_and_one_who_has_gone_is_not_listed_again(club, ann, cat):
    members.remove(club.member(cat), ann)
    with pytest.raises(Unconfirmed) as asked:
        storing.type_in(make_event(club), ann, typed([{"Benn": 1, "Cat": 2, "Zed": 3}]), ["Zed"])
    assert asked.value.likely == {"Benn": "Ben", "Zed": ""}


def test_results_that_are_in_stay_and_a_table_that_owes_one_keeps_its_address(club, ann, ben, cat):
    event = hall_game(club, ann, ben, cat)
    seating = event.tables.get().seating
    storing.type_in(event, ann, typed([FIRST]))
    assert event.tables.get().seating == seating
    for table, message in ((FIRST | {"Ann": 50}, "different result"), ({"Ann": 1, "Ben": 2}, "already")):
        with pytest.raises(Faulty, match=message):
            storing.type_in(event, ann, typed([table]))
    storing.type_in(event, ann, typed([], [{"Ben": 1, "Cat": 2}]))
    assert points(event) == {"Ann": 12, "Ben": 18, "Cat": 0}


def test_an_online_night_is_finished_on_paper_once_its_matches_are_over(club, ann, ben, cat, settings):
    settings.PACE = 1
    event = started([ann, ben, cat], club)
    with pytest.raises(Refused, match="still in play"):
        storing.type_in(event, ann, typed([], [FIRST]))
    before = points(play_game(event))
    storing.type_in(event, ann, typed([], [FIRST]))
    assert (event.state, event.games, points(event)["Ann"]) == ("finished", 2, before["Ann"] + 12)


def test_a_night_that_was_never_announced_opens_its_season(club, ann, client):
    client.force_login(ann)
    path = f"{club.get_absolute_url()}events/add-past/?name=Braai&day=2024-05-03"
    assert "still to come" in client.get(path.replace("2024", "2099")).text
    assert client.get(path).status_code == 200
    assert client.post(path, {"night": typed([{"Ann": "x", "Ben": 1}])}).status_code == 409
    assert not club.events.exists()
    answers = [client.post(path, {"night": typed([FIRST])}).json() for _ in range(2)]
    assert answers == [{"next": club.events.get().get_absolute_url()}] * 2
    seasons.finish_due()
    assert seasons.holding(club, date(2024, 5, 3)).trophies.get().player == ann


def test_only_an_organiser_can_use_these_pages(club, ben, client):
    own = make_event(club).get_absolute_url()
    client.force_login(ben)
    for path in (
        f"{own}sheet/",
        f"{own}type-in/",
        f"{club.get_absolute_url()}events/add-past/?name=A&day=2024-05-03",
    ):
        assert client.get(path).status_code == client.post(path, {"night": typed([FIRST])}).status_code == 403


@pytest.mark.django_db(transaction=True)
def test_typing_by_keyboard_survives_a_refusal_and_a_reload(new_page, club, ann):
    event = make_event(club, games=2)
    sheet.make(event, ann, list(club.members.all()))
    page = new_page(player=ann)
    page.goto(f"{event.get_absolute_url()}type-in/")
    page.get_by_label("Result for").first.focus()
    page.keyboard.type("1\n2\n3\n4\n5\n6x\n\n")
    expect(page.locator("#table-2-1")).to_contain_text("“6x” is not a score")
    page.reload()
    page.locator('#table-2-1 [data-field="value"]').nth(2).fill("6")
    page.locator("#table-2-1").get_by_label("Player 4", exact=True).fill("Dot O’Neil")
    page.keyboard.type("\n7\n\n")
    page.get_by_role("button", name="List them and save").click()
    expect(page.get_by_text("The results are in.")).to_be_visible()
    assert sorted(EventSeat.objects.values_list("score", flat=True)) == [1, 2, 3, 4, 5, 6, 7]
    assert not page.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('type-in'))")


def test_more_tables_take_hardly_more_queries(club, ann):
    names = [player.name for player in listing.add_listed(club, [f"Player {n}" for n in range(20)])]
    game = [{first: 0, second: 9} for first, second in zip(names[::2], names[1::2], strict=True)]
    counts = []
    for games in (1, 7):
        event = make_event(club, in_hall=True)
        with CaptureQueriesContext(connection) as queries:
            storing.type_in(event, ann, typed(*[game] * games))
        counts.append(len(queries))
    assert counts[1] < counts[0] + 10
    assert points(event) == dict(zip(names, [84, 0] * 10, strict=True))


def test_two_deleted_players_in_one_game_each_get_their_own_result(client, club, ann, ben, cat):
    event = hall_game(club, ann, ben, cat)
    for player in (ben, cat):
        delete_account(player)
    client.force_login(ann)
    [[table]] = client.get(reverse("event_type_in", args=[event.pk])).context["start"]["games"]
    scores = {"Ann": 5, f"Deleted player {ben.pk}": 31, f"Deleted player {cat.pk}": 20}
    assert {name for name, _ in table["seats"]} == scores.keys()
    storing.type_in(event, ann, typed([scores]))
    assert dict(event.entrants.values_list("player", "points")) == {ann.pk: 12, ben.pk: 0, cat.pk: 6}
