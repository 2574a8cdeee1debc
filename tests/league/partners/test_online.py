"""A partners' night online: the deal keeps to the seating, and L30's points follow from the matches."""

from collections import Counter

import pytest
from django.urls import reverse

from games.engine import official_places
from games.league import at_table
from games.league.points import results
from games.league.sides import by_side
from tests.support.league import play_event, play_table, read_csv, started
from tests.support.partners import totals

pytestmark = pytest.mark.django_db


def test_six_people_have_new_partners_and_a_bot_each(browser):
    event = started(6, format="partners", seats=2, bots=False)
    page = browser(event.club.founder)
    assert " and a bot v " in page.get(event.get_absolute_url()).text
    told = [alert.html for _, alert in at_table.seated(list(event.entrants.values_list("player", flat=True)))]
    assert [sum(words in html for html in told) for words in ("Your partner is", "a bot")] == [6, 2]
    play_event(event)

    partnered, points = Counter(), Counter()
    for table in event.tables.all():
        sat = list(table.match.participants.all())
        assert (len(sat), table.match.rules.partners) == (4, True)
        dealt = {frozenset(one.player_id for one in sat[side::2] if one.player_id) for side in (0, 1)}
        assert dealt == {
            frozenset(seat.entrant.player_id for seat in side) for side in by_side(table.seats.all())
        }
        partnered.update(dealt)
        for one in sat:
            other = sat[1 - one.seat % 2].score
            points[one.name] += 6 * (one.score <= other) + 6 * (one.score < other)
    assert set(partnered.values()) == {1}
    assert sum(len(side) == 1 for side in partnered) == 6
    rows = read_csv(page.get(f"{event.get_absolute_url()}standings.csv"))
    assert [(int(row["points"]), row["played"]) for row in rows] == [
        (points[row["player"]], "3") for row in rows
    ]
    assert len(rows) == 6


def test_only_a_leaver_loses_the_result():
    event = started(4, format="partners", games=1)
    table = event.tables.get()
    play_table(table)
    for scores, leavers, expected in [
        ((0, 9, 0, 9), {0}, [0, 0, 12, 0]),
        ((0, 9, 0, 9), {1}, [12, 0, 12, 0]),
        ((0, 9, 0, 9), {0, 1}, [0, 0, 12, 0]),
        ((5, 5, 5, 5), set(), [6, 6, 6, 6]),
        ((5, 5, 5, 5), {0}, [0, 6, 6, 6]),
        ((5, 5, 5, 5), {0, 1}, [0, 0, 6, 6]),
    ]:
        for seat, place in enumerate(official_places(table.match.rules, scores, frozenset(leavers))):
            table.match.participants.filter(seat=seat).update(
                place=place, score=scores[seat], left=seat in leavers
            )
        results.record(table.match)
        assert [totals(event)[one.player_id].points for one in table.match.participants.all()] == expected


def test_a_correction_takes_a_score_for_each_side_and_spares_a_leavers_partner(browser):
    event = started(3, format="partners", games=1)
    table = event.tables.get()
    play_table(table)
    [leaver, partner], [alone] = sorted(by_side(table.seats.all()), key=len, reverse=True)
    table.match.participants.filter(pk=leaver.participant_id).update(left=True)
    results.record(table.match)
    page, path = browser(event.club.founder), reverse("event_correct", args=[event.pk, table.pk])
    context = page.get(path).context
    rows = context["form"].rows()
    sent = {field.name: 700 if leaver.entrant.player.name in line.name else 900 for line, field in rows}
    assert len(sent) == 2
    page.post(path, sent | {f"forfeit-{leaver.pk}": "on", "reason": "Miscounted", "shown": context["shown"]})
    stored = table.seats.in_bulk()
    found = [
        (seat.place, seat.score, seat.points) for seat in (stored[one.pk] for one in (leaver, partner, alone))
    ]
    assert found == [(4, 700, 0), (1, 700, 12), (3, 900, 0)]
