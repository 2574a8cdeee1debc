"""A partners' night with real cards: sitting out, moving players, typed results and paper."""

import json

import pytest
from django.urls import reverse
from django.utils.html import escape

from games.league.hall import alerts, door, night, seating_plan, tables
from games.league.membership import handover, undoing
from games.league.models import Dispute, Event, Handover
from games.league.paper import sheet, storing
from games.league.paper.reading import Faulty
from games.league.points import results
from games.league.points.scoring import Totals
from games.league.scorepad.data import describe_table
from games.refusals import Refused
from tests.factories import make_guest, make_player
from tests.support.hall import hall_night, seat_next, seated_in_a_hall
from tests.support.imports import bring_night
from tests.support.league import read_csv, sweep
from tests.support.partners import keys_of, send, send_scores, sides_at, sitting_out, totals

pytestmark = pytest.mark.django_db
SAT_OUT = Totals(points=6, wins=0, played=1)


def seated(players, club, **plan):
    return seated_in_a_hall(players, club, format="partners", **plan)


def season_points(club):
    return dict(club.seasons.get().lines.values_list("player", "points"))


def test_a_hall_needs_four(club):
    with pytest.raises(Refused, match="needs four players"):
        seated(3, club)


def test_five_sit_out_in_turn_and_the_files_and_season_agree(browser, club, ann):
    event, page = hall_night(5, club, format="partners", games=5), browser(ann)
    expected, pairs = dict.fromkeys(event.entrants.values_list("player", flat=True), 6), set()
    for _ in range(5):
        [table] = seat_next(event)
        pairs |= set(map(frozenset, sides_at(table)))
        assert send_scores(page, table, 40, 15)["outcome"] == "entered"
        for winner in sides_at(table)[1]:
            expected[winner.pk] += 12
    assert sweep(event).state == "finished"
    assert len(pairs) == 10
    assert {pk: line[:3] for pk, line in totals(event).items()} == {
        pk: (points, points // 12, 5) for pk, points in expected.items()
    }
    assert season_points(club) == {pk: 2 * points for pk, points in expected.items()}
    file = page.get(f"{event.get_absolute_url()}games.csv")
    assert [
        [row[name] for name in ("game", "table", "place", "score", "points")] for row in read_csv(file)[:6]
    ] == [
        *[["1", "1", "1", "15", "12"]] * 2,
        *[["1", "1", "3", "40", "0"]] * 2,
        ["1", "", "", "", "6"],
        ["2", "1", "1", "15", "12"],
    ]
    with pytest.raises(Refused, match="partners’ night"):
        bring_night(club, file.content.decode("utf-8-sig"))


def test_a_bye_outlasts_a_void_but_not_a_game_that_nobody_played(browser, club, ann):
    event = seated(9, club)
    [first], table = sitting_out(event), event.tables.first()
    assert totals(event) == {}
    for one in event.tables.all():
        send_scores(browser(ann), one, 0, 10)
    results.void(table, ann, "Wrong deck")
    assert totals(event)[first.pk] == SAT_OUT
    seat_next(event)
    [second] = sitting_out(event)
    night.end(event, ann)
    assert event.entrants.get(player=second).played == (not table.seats.filter(entrant__player=second))
    assert season_points(club)[first.pk] == 60


def test_swaps_move_partners_and_byes_and_old_results_find_no_table(browser, club, ann):
    event = seated(5, club)
    table, [out] = event.tables.get(), sitting_out(event)
    (a, b), (c, d) = sides_at(table)
    with pytest.raises(Refused, match="not partners"):
        tables.swap(event, ann, a.pk, b.pk)
    tables.swap(event, ann, b.pk, c.pk)
    tables.swap(event, ann, out.pk, d.pk)
    assert (sides_at(table), sitting_out(event)) == ([[a, c], [b, out]], [d])
    assert send_scores(browser(ann), table, 0, 10)["outcome"] == "refused"

    door.tick(event, ann, [], [a.pk])
    tables.swap(event, ann, a.pk, d.pk)
    assert sitting_out(event) == []
    table.refresh_from_db()
    send_scores(browser(ann), table, 0, 10)
    assert {pk: line.points for pk, line in totals(event).items()} == {d.pk: 12, c.pk: 12, b.pk: 0, out.pk: 0}


def test_seating_again_keeps_a_tables_token_only_for_the_same_sides(club, ann):
    event = seated(4, club)
    for _ in range(8):
        before = event.tables.get()
        had, keys = set(map(frozenset, sides_at(before))), keys_of(before)
        tables.seat_again(event, ann)
        after = event.tables.get()
        same = set(map(frozenset, sides_at(after))) == had
        assert (after.seating == before.seating) == same
        assert not same or keys_of(after) == keys


def test_latecomers_sit_out_until_they_make_a_table(browser, club, ann):
    event, late = seated(6, club), [make_player(), make_player()]
    for player in late:
        door.arrive(event, player, club.invitation)
    for _ in range(2):
        tables.seat_latecomer(event, ann, late[0].pk)
    assert len(sitting_out(event)) == 3
    with pytest.raises(Refused, match="Seat the game again"):
        tables.seat_latecomer(event, ann, late[1].pk)
    tables.seat_again(event, ann)
    assert (event.tables.count(), sitting_out(event)) == (2, [])


def test_a_result_is_one_score_or_a_winner_for_each_side(browser, club, ann):
    event = seated(4, club)
    table = event.tables.get()
    (a, b), (c, d) = sides_at(table)
    page, (one, other) = browser(a), keys_of(table)
    differing = {f"score-{seat.pk}": seat.pk for seat in table.seats.all()}
    for fields, why in [
        (differing, "have one score"),
        ({"winner": ""}, "Choose who won"),
        ({}, "is missing"),
    ]:
        assert why in send(page, table, fields)["message"]
    assert send(page, table, {"winner": other})["outcome"] == "entered"
    assert [totals(event)[player.pk].points for player in (a, b, c, d)] == [0, 0, 12, 12]
    assert send_scores(page, table, 30, 5)["outcome"] == "same"
    assert send(page, table, {"winner": "tie"})["outcome"] == "disputed"
    assert list(Dispute.objects.get().result.values()) == [[1, None, 6]] * 4
    pad = describe_table(event, table)
    assert [[pad["names"][seat] for seat in side] for side in pad["rules"]["sides"]] == [
        [a.name, b.name],
        [c.name, d.name],
    ]
    assert pad["fields"] == [f"score-{one}", f"score-{other}"]


def test_every_screen_says_who_partners_whom_and_who_sits_out(browser, club, ann):
    event = seated([make_guest(name) for name in ("Al", "Bo", "Cy", "Di", "<i>Ed")], club)
    ((a, b), (c, d)), [out] = sides_at(event.tables.get()), sitting_out(event)
    a_name, b_name, c_name, d_name, out_name = (escape(one.name) for one in (a, b, c, d, out))
    assert f"with <bdi>{b_name}</bdi>" in browser(a).get(event.get_absolute_url()).text
    assert "You sit this game out" in browser(out).get(event.get_absolute_url()).text
    assert [f"with <bdi>{c_name}</bdi>" in alert.html for _, alert in alerts.seated([d.pk, out.pk])] == [True]
    assert ["sit out" in alert.html for _, alert in alerts.sitting_out([d.pk, out.pk])] == [True]
    for name in ("event_hall", "event_television"):
        text = browser(ann).get(reverse(name, args=[event.pk])).text
        assert f"<bdi>{a_name}</bdi><bdi>&amp; {b_name}</bdi>" in text
        assert out_name in text.partition("Sitting out")[2].partition("</li>")[0]
    shared = browser(ann).get(f"{event.get_absolute_url()}share/").text
    assert f"Table 1: {a_name} and {b_name} v {c_name} and {d_name}\nSitting out: {out_name}\n" in shared


def test_a_crowded_television_leaves_each_partner_a_line_of_their_own(browser, club, ann, monkeypatch):
    monkeypatch.setattr(seating_plan, "TELEVISED_TABLES", 1)
    event = seated(4 * 3 + 1, club)
    page = browser(ann).get(reverse("event_television", args=[event.pk]))
    assert 'plan-names paired" data-columns="3"' in page.text
    assert page.text.count('<bdi class="with">&amp; ') == 12


@pytest.mark.parametrize("taker_played", [False, True])
def test_a_hand_over_takes_a_bye_along_unless_that_game_was_played_and_undoing_returns_it(
    browser, club, ann, taker_played
):
    event = seated([make_guest(f"Guest {letter}") for letter in "ABCDE"], club, games=1)
    table, [out] = event.tables.get(), sitting_out(event)
    send_scores(browser(ann), table, 0, 10)
    before = totals(sweep(event))
    taker = sides_at(table)[0][0] if taker_played else ann
    handover.hand_over(club.member(out), club.member(taker), ann)
    assert out.pk not in totals(event)
    assert totals(event)[taker.pk] == before.get(taker.pk, SAT_OUT)
    undoing.undo(Handover.objects.get(), ann)
    assert totals(event) == before


def typed(*games):
    """Each game is its rows by table number."""
    night = [[{"number": number, "seats": rows} for number, rows in game.items()] for game in games]
    return json.dumps({"places": False, "games": night})


def test_a_sheet_is_printed_and_typed_in_with_its_partners_and_byes(browser, club, ann):
    event, page = hall_night(5, club, format="partners"), browser(ann)
    coming = list(club.members.filter(player__in=event.entrants.values("player")))
    with pytest.raises(Refused, match="at least 4"):
        sheet.make(event, ann, coming[:3])
    sheet.make(event, ann, coming)
    assert page.get(reverse("event_sheet", args=[event.pk])).text.count("Sitting out: <bdi>") == 3
    games = page.get(reverse("event_type_in", args=[event.pk])).context["start"]["games"]
    for _, table in games:
        table["seats"][0][1], table["seats"][2][1] = "10", "20"
    for _ in range(2):
        storing.type_in(event, ann, json.dumps({"places": False, "games": games}))
        assert len({frozenset(side) for table in event.tables.all() for side in sides_at(table)}) == 6
        assert {line.played for line in totals(event).values()} == {3}
        assert sum(line.points for line in totals(event).values()) == 3 * 30
    again = page.get(reverse("event_type_in", args=[event.pk])).context["start"]["games"]
    assert again == [[out] for out, _ in games]


@pytest.mark.parametrize(
    ("game", "fault"),
    [
        ({1: [["A", "1"], ["B", "2"], ["C", "3"], ["D", ""]]}, "partners have one score"),
        ({1: [["A", "1"], ["B", ""], ["C", "3"]]}, "partners need 4 names, and it has 3"),
        ({0: [["A", ""]], 1: [["A", "1"], ["B", ""], ["C", "3"], ["D", ""]]}, "“A” is sitting out already"),
    ],
)
def test_typing_in_refuses_what_partners_cannot_have_played(club, ann, game, fault):
    with pytest.raises(Faulty, match=fault):
        storing.type_in(hall_night(0, club, format="partners"), ann, typed(game))


def test_a_past_night_can_be_a_partners_night(browser, club, ann):
    path = reverse(
        "event_add_past", args=[club.slug], query={"name": "Pairs", "day": "2026-01-09", "format": "partners"}
    )
    night = typed({0: [["Eve", ""]], 1: [["Al", "9"], ["Bo", ""], ["Cy", "3"], ["Di", ""]]})
    browser(ann).post(path, {"night": night, "new": "Al\nBo\nCy\nDi\nEve"})
    entrants = Event.objects.get(name="Pairs").entrants.all()
    assert {one.player.name: one.points for one in entrants} == {
        "Al": 0,
        "Bo": 0,
        "Cy": 12,
        "Di": 12,
        "Eve": 6,
    }
