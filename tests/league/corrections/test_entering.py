"""A table's result with real cards: typed, sent again, disputed and late."""

import pytest
from django.core.exceptions import ValidationError
from playwright.sync_api import expect

from games.league.corrections import entering, sitters
from games.league.corrections.forms import ResultForm, whole_number
from games.league.corrections.hooks import ResultHooks
from games.league.hall import door, night, tables
from games.league.membership import clubs, members
from games.league.models import Correction, Dispute, Event, EventSeat
from games.league.points import results, standings
from games.live.messaging import notes
from games.models import Match, Note
from games.players.deletion import delete_account
from games.players.export import export
from games.refusals import Refused
from tests.factories import make_guest, make_player
from tests.support.browser import assert_accessible
from tests.support.corrections import boxes, client_of, correct, notes_of, points, result_path, send
from tests.support.hall import seated_in_a_hall
from tests.support.league import make_club, sweep
from tests.support.races import at_once

pytestmark = pytest.mark.django_db

BEN_WINS, CAT_WINS = {"Ben": 0, "Cat": 30}, {"Ben": 30, "Cat": 0}


@pytest.fixture
def event(club, ben, cat):
    return seated_in_a_hall([ben, cat], club, games=1)


@pytest.fixture
def table(event):
    return event.tables.get()


def settle(by, dispute, choice, shown=None):
    fields = {"dispute": dispute.pk, choice: 1, "shown": shown or sitters.fingerprint(dispute.table)}
    return client_of(by).post(f"/events/{dispute.table.event_id}/settle/", fields, follow=True)


@pytest.mark.parametrize(
    "typed", ["45", " 45 ", "045", "+45", "45.0", "45,00", "٤٥", "４５", "\u200e45\u00a0"]
)
def test_a_number_as_people_type_it(typed):
    assert whole_number(typed, "It", 0, 9999) == 45


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" ", "is missing"),
        ("-4", "can’t be negative"),
        ("−4", "can’t be negative"),
        *((typed, "must be a whole number") for typed in ("4.5", "4,5", "1,000", "4 5", "1e3", "4\0")),
        *((typed, "must be from 0 to 9999") for typed in ("10 000", "9" * 5000)),
    ],
)
def test_a_bad_number_is_refused_with_its_cause(typed, cause):
    with pytest.raises(ValidationError, match=cause):
        whole_number(typed, "It", 0, 9999)


def test_a_refusal_names_the_player_and_keeps_what_was_typed(table, ben):
    page = client_of(ben).post(result_path(table), boxes(table, {"Ben": "17", "Cat": "4.5"}))
    assert all(words in page.text for words in ("Cat’s score must be a whole", 'value="17"', 'value="4.5"'))
    assert send(ben, table, "place", Ben=2, Cat=2) == {"outcome": "refused", "message": "Nobody has place 1."}
    assert table.event.tables.owing().exists()


def test_the_results_lead_to_the_corrections_only_once_there_is_one(event, table, club, ben):
    path = f"/events/{event.pk}/games/"
    send(ben, table, **BEN_WINS)
    assert "All corrections" not in client_of(ben).get(path).text
    correct(club.founder, table, **CAT_WINS)
    assert "All corrections" in client_of(ben).get(path).text


def test_it_counts_at_once_and_once_and_for_the_league_alone(event, table, club, ben, cat):
    assert send(ben, table, **BEN_WINS)["outcome"] == "entered"
    assert points(event) == {"Ben": 12, "Cat": 0}
    again = (
        send(ben, table, **BEN_WINS),
        send(cat, table, **BEN_WINS),
        send(cat, table, "place", Ben=1, Cat=2),
    )
    assert [answer["outcome"] for answer in again] == ["same"] * 3
    assert "Entered by <bdi>Ben</bdi>" in client_of(cat).get(f"/events/{event.pk}/games/").text
    assert sweep(event).over
    assert [(line.player, line.points) for line in standings.of_season(club.seasons.last())] == [
        (ben, 120),
        (cat, 0),
    ]
    assert not Match.objects.exists()
    assert not Dispute.objects.exists()


def test_places_alone_skip_the_last_tie_break(club, ann, ben, cat):
    event = seated_in_a_hall([ann, ben, cat, make_player("Dan")], club, games=1, seats=2)
    first, second = event.tables.all()
    for table, lowest in ((first, 1), (second, 5)):
        send(ann, table, **{one.name: lowest + index for index, one in enumerate(sitters.at(table))})
    assert [line.rank for line in standings.of_event(event)] == [1, 2, 3, 4]
    correct(ann, first, "place", **{one.name: place for place, one in enumerate(sitters.at(first), 1)})
    assert [line.rank for line in standings.of_event(event)] == [1, 1, 3, 3]


def test_only_the_table_and_organisers_enter_it(event, table, club, ann, ben, cat):
    onlooker = members.join(club, make_player(), club.invitation).player
    members.remove(club.member(cat), ann)
    for is_open in (False, True):
        clubs.edit(club, ann, open=is_open)
        for player in (None, make_guest("Sam"), make_club().founder, onlooker, cat):
            assert send(player, table, **BEN_WINS)["outcome"] == "refused"
            assert client_of(player).get(result_path(table)).status_code in (403, 404)
    assert event.tables.owing().exists()
    assert send(ann, table, **BEN_WINS)["outcome"] == "entered"


@pytest.mark.parametrize(
    ("choice", "winner", "told"), [("accept", "Cat", "accepted"), ("decline", "Ben", "declined")]
)
def test_a_differing_result_changes_nothing_until_it_is_settled(
    event, table, ann, ben, cat, choice, winner, told
):
    send(ben, table, **BEN_WINS)
    assert [send(cat, table, **CAT_WINS)["outcome"] for _ in range(2)] == ["disputed"] * 2
    dispute = Dispute.objects.get()
    assert points(event)["Ben"] == 12
    assert notes_of(ann) == ["Card night: a result for game 1, table 1 waits for an organiser."]
    shown = [client_of(player).get(f"/events/{event.pk}/corrections/").text for player in (ann, cat)]
    assert ["Accept theirs" in page for page in shown] == [True, False]
    assert f'data-alert="{Note.objects.get(player=ann).alert_key}"' in shown[0]
    assert settle(cat, dispute, "accept").status_code == 403
    for _ in range(2):
        assert f"That result is {told}" in settle(ann, dispute, choice).text
    assert "already" in settle(ann, dispute, {"accept": "decline", "decline": "accept"}[choice]).text
    assert (points(event)[winner], notes_of(ann)) == (12, [])
    assert notes_of(cat) == [f"Card night: an organiser {told} your result for game 1, table 1."]
    assert Correction.objects.count() == (choice == "accept")
    assert send(cat, table, **CAT_WINS)["outcome"] == ("same" if choice == "accept" else "refused")


def test_a_disputes_note_is_replaced_and_withdrawn_though_its_event_is_renamed(event, table, ann, ben, cat):
    send(ben, table, **BEN_WINS)
    send(cat, table, **CAT_WINS)
    event.club.events.update(name="Big night")
    send(ben, table, **CAT_WINS)
    assert notes_of(ann) == ["Big night: a result for game 1, table 1 waits for an organiser."]
    event.club.events.update(name="Last night")
    settle(ann, Dispute.objects.get(by=cat), "accept")
    assert notes_of(ann) == []


def test_an_organisers_late_send_and_stale_tap_overwrite_nothing(event, table, ann, ben):
    send(ben, table, **BEN_WINS)
    assert send(ann, table, **CAT_WINS)["outcome"] == "disputed"
    shown = sitters.fingerprint(Dispute.objects.get().table)
    correct(ann, table, Ben=5, Cat=5)
    assert "changed after you opened" in settle(ann, Dispute.objects.get(), "accept", shown).text
    assert points(event) == {"Ben": 6, "Cat": 6}


def test_disputes_are_limited_and_the_latest_waits(table, ben, cat):
    send(ben, table, **BEN_WINS)
    outcomes = [send(cat, table, Ben=score, Cat=0)["outcome"] for score in (1, 2, 3, 4)]
    assert outcomes == ["disputed"] * 3 + ["refused"]
    assert list(Dispute.objects.order_by("pk").values_list("state", flat=True)) == [
        "replaced",
        "replaced",
        "open",
    ]


def test_after_the_end_a_tables_result_waits_to_be_accepted(event, table, club, ann, ben, cat):
    night.end(event, ann)
    assert [send(player, table, **BEN_WINS)["outcome"] for player in (ben, cat)] == ["disputed"] * 2
    assert standings.of_event(event) == []
    assert client_of(ann).get(f"/events/{event.pk}/games/").text.count("Accept theirs") == 1
    settle(ann, Dispute.objects.first(), "accept")
    assert (points(event)["Ben"], club.trophies.get().player) == (12, ben)
    assert all("accepted" in notes_of(player)[-1] for player in (ben, cat))


def test_undoing_the_void_of_a_table_that_owes_lets_it_send_its_result(event, table, ann, ben):
    results.void(table, ann, "They went home")
    results.restore(table, ann)
    assert send(ben, table, **BEN_WINS)["outcome"] == "entered"


def test_a_result_for_a_seating_that_is_gone_is_shown_back(event, table, club, ann, ben):
    path, fields = result_path(table), boxes(table, {"Ben": "<i>", "Cat": 31})
    members.join(club, dan := make_player("Dan"), club.invitation)
    door.tick(event, ann, [dan.pk])
    tables.swap(event, ann, ben.pk, dan.pk)
    page = client_of(ben).post(path, fields)
    assert page.status_code == 409
    assert "<bdi>Cat</bdi> <b>31</b>" in page.text
    assert "<b>&lt;i&gt;</b>" in page.text
    answer = client_of(ann).post(path, fields, HTTP_ACCEPT="application/json")
    assert (answer.status_code, answer.json()["outcome"]) == (409, "refused")
    assert event.tables.owing().exists()


def test_a_sender_who_merges_or_is_deleted(club, ann, ben, cat):
    sam = members.join(club, make_guest("Sam"), club.invitation).player
    table = seated_in_a_hall([sam, ben], club).tables.get()
    send(sam, table, Sam=0)
    send(ben, table, Ben=0)
    ResultHooks().merge(sam, cat)
    assert (len(export(cat)["results_entered"]), len(export(ben)["results_disputed"])) == (1, 1)
    delete_account(ben)
    page = client_of(ann).get(f"/events/{table.event_id}/corrections/").text
    assert "<bdi>Deleted player</bdi> sent" in page
    assert "<bdi>Ben" not in page


def sending(player, table, numbers):
    form, event = ResultForm(boxes(table, numbers), sitters.at(table)), Event.objects.get(pk=table.event_id)
    assert form.is_valid()
    return lambda: entering.enter(event, table.seating, player, form.result())


@pytest.mark.django_db(transaction=True)
def test_results_that_race_count_once(event, table, ben, cat):
    calls = [sending(player, table, numbers) for player, numbers in [(ben, BEN_WINS), (cat, CAT_WINS)] * 2]
    assert sorted(at_once(*calls)) == ["disputed", "disputed", "entered", "same"]
    table.refresh_from_db()
    assert points(event) == {table.entered_by.name: 12, Dispute.objects.get().by.name: 0}


@pytest.mark.django_db(transaction=True)
def test_a_result_or_a_swap_wins_a_race_but_never_both(club, ann, ben, cat):
    event = seated_in_a_hall([ann, ben, cat, make_player("Dan")], club, seats=2)
    table, other = event.tables.all()
    swapped = [sitters.at(one)[0].seat.entrant.player_id for one in (table, other)]
    before = sitters.player_ids(table)
    sent, swap = at_once(sending(ann, table, {"Ben": "1"}), lambda: tables.swap(event, ann, *swapped))
    assert isinstance(sent, Refused) != isinstance(swap, Refused)
    scored = set(EventSeat.objects.exclude(place=None).values_list("entrant__player", flat=True))
    assert scored == (before if sent == "entered" else set())


def test_four_scores_above_a_phones_number_pad(new_page, club, ann, ben, cat):
    event = seated_in_a_hall([ann, ben, cat, make_player("Nomvula Mkhize-Smit")], club)
    notes.leave([ben.pk], "This must not cover the button.")
    page = new_page({"width": 360, "height": 320}, ben)
    page.goto(result_path(event.tables.get()))
    fields, button = page.locator("[inputmode=numeric]"), page.get_by_role("button", name="Send the result")
    expect(fields.first).to_be_focused()
    page.keyboard.type("40\n07")
    page.get_by_role("button", name="Next").click()
    page.keyboard.type("\n120\n")
    expect(page.locator("#result-fault")).to_contain_text("’s score is missing.")
    page.keyboard.type("7")
    expect(page.locator(".result-boxes .place")).to_have_text(["3", "1", "1", "4"])
    for control in (fields.first, button):
        expect(control).to_be_in_viewport(ratio=1)
    expect(page.locator("#alerts li")).to_contain_text("must not cover")
    expect(page.locator("#alerts")).to_be_hidden()
    assert_accessible(page)
    button.click()
    page.wait_for_url(f"**{event.get_absolute_url()}")
    assert list(EventSeat.objects.order_by("pk").values_list("score", "points")) == [
        (40, 4),
        (7, 10),
        (7, 10),
        (120, 0),
    ]
