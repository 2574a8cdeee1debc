"""The spreadsheets, the calendar file and the demo, checked against the matches' own records."""

import io
from collections import Counter
from itertools import combinations, groupby

import icalendar
import pytest
from django.core.management import CommandError, call_command

from games.engine.record import as_record
from games.league.points import results
from tests.factories import make_guest
from tests.support.league import make_club, make_event, play_event, read_csv, started

pytestmark = pytest.mark.django_db


def test_a_demo_events_files_agree_with_its_matches_records(client):
    out = io.StringIO()
    call_command("demo", "--event", "16", "--games", "4", stdout=out)
    path = out.getvalue().splitlines()[-1]
    rows, points, met = read_csv(client.get(f"{path}games.csv")), Counter(), Counter()
    assert list(rows[0]) == ["game", "table", "match", "player", "place", "score", "points"]
    tables = [
        (key, list(seats))
        for key, seats in groupby(rows, lambda row: (row["game"], row["table"], row["match"]))
    ]
    assert [key[:2] for key, _ in tables] == [(game, table) for game in "1234" for table in "1234"]
    for (game, _, match), seats in tables:
        record = client.get(f"/m/{match}/record.json").json()
        scores = dict(zip(record["players"], list(as_record(record).states())[-1].scores, strict=True))
        assert record["events"] == []
        assert {seat["player"]: int(seat["score"]) for seat in seats} == scores
        for seat in seats:
            others = [score for name, score in scores.items() if name != seat["player"]]
            own = scores[seat["player"]]
            assert int(seat["points"]) == sum(4 * (score > own) + 2 * (score == own) for score in others)
            points[seat["player"]] += int(seat["points"])
        met.update(combinations(sorted(scores), 2) if game != "4" else ())
    assert max(met.values()) == 1
    lines = read_csv(client.get(f"{path}standings.csv"))
    assert list(lines[0]) == ["rank", "player", "points", "wins", "played", "score"]
    assert {line["player"]: int(line["points"]) for line in lines} == points
    assert [int(line["points"]) for line in lines] == sorted(points.values(), reverse=True)


@pytest.mark.parametrize(
    "flags",
    [
        "--event 1",
        "--event 401",
        "--event 4 --games 8",
        "--event 4 --games 0",
        "--event 4 --seats 5",
        "--games 2",
    ],
)
def test_the_demo_refuses_an_event_that_cannot_be(flags):
    with pytest.raises(CommandError, match=r"must be from|Give --event"):
        call_command("demo", *flags.split())


def test_names_stay_text_and_a_match_in_play_or_void_has_no_result(client, ann):
    event = started([ann, make_guest("007")], make_club(ann, open=True), games=1, bots=True, seats=3)

    def cells():
        return sorted(list(row.values())[3:] for row in read_csv(client.get(f"/events/{event.pk}/games.csv")))

    assert cells() == [["'007", "", "", ""], ["Ann", "", "", ""]]
    play_event(event)
    for path in (
        f"/events/{event.pk}/standings.csv",
        f"/seasons/{event.club.seasons.last().pk}/standings.csv",
    ):
        assert {row["player"] for row in read_csv(client.get(path))} == {"'007", "Ann"}
    results.void(event.tables.get(), ann, "A muddle")
    assert cells() == [["'007", "", "", "0"], ["Ann", "", "", "0"]]
    assert read_csv(client.get(f"/events/{event.pk}/standings.csv")) == []


def test_the_calendar_file_keeps_a_name_as_text(client, ann):
    name = 'Eights; END:VEVENT, "ü" \\ /'
    event = make_event(make_club(ann, open=True), name=name)
    (entry,) = icalendar.Calendar.from_ical(client.get(f"/events/{event.pk}/calendar.ics").content).walk(
        "VEVENT"
    )
    assert (entry["summary"], entry.decoded("dtstart")) == (name, event.starts_at.replace(microsecond=0))
    assert entry["url"].endswith(event.get_absolute_url())
