import re
from random import Random

import pytest
from django.utils.html import escape

from accounts.models import Player
from games import coach
from games.bots import choose
from games.engine import DURBAN, apply, parse_move, start, view_of
from games.models import Match
from games.players.deletion import delete_account
from games.players.guests import merge_guest
from games.reviews.models import Review
from games.reviews.moments import Judged, Moment
from games.reviews.templatetags.reviews import position
from games.text.review import RULES_OF_THUMB
from tests.factories import make_guest
from tests.support.jobs import run_jobs
from tests.support.results import BOT, ended
from tests.support.reviews import HTMX

pytestmark = pytest.mark.django_db


def path(match, at=None):
    return f"/m/{match.slug}/review/" + ("" if at is None else f"{at}/")


def test_the_review_opens_with_its_worst_slip_and_fetches_the_rest_when_asked(browser, ann, match):
    client, findings = browser(ann), match.review.findings
    moments = [item for item in findings["moves"] if item["at"] in findings["seats"][0]["moments"]]
    page = client.get(path(match))
    [(moment, judged)] = page.context["lesson"]
    assert coach.SLIP_LABELS[judged.verdict["label"]] == max(
        coach.SLIP_LABELS.get(item["label"], 0) for item in moments
    )
    assert escape(RULES_OF_THUMB[judged.verdict["kind"]]) in page.text
    assert (page.text.count('class="position"'), 'id="replay"' in page.text) == (1, False)
    rest = client.get(path(match, "moments"), headers=HTMX).context["moments"]
    assert sorted([moment.at, *(one.at for one, _ in rest)]) == findings["seats"][0]["moments"]
    assert client.get(path(match, "replay")).url == path(match)
    Review.objects.update(version=coach.VERSION - 1)
    assert client.get(path(match, "replay"), headers=HTMX)["HX-Refresh"] == "true"


@pytest.mark.parametrize(
    ("made", "best", "marks"),
    [
        ("play 5H", "play 6H", {1: "Plays next"}),
        ("draw", "play 5H", {1: "Plays next"}),
        ("play 5H", "play {skip}H", {1: "Next after your move", 2: "Next after the better move"}),
        ("play {reverse}H", "play 5H", {3: "Next after your move", 1: "Next after the better move"}),
    ],
)
def test_a_position_marks_who_plays_next_after_each_move(made, best, marks):
    ranks = {"skip": DURBAN.skip, "reverse": DURBAN.reverse}
    hand = ("5H", "6H", f"{DURBAN.skip}H", f"{DURBAN.reverse}H")
    state = start(DURBAN, 4, "7" * 64)
    state = state._replace(
        hands=(hand, *state.hands[1:]), discards=("4H",), suit="H", turn=0, direction=1, penalty=0
    )
    verdict = {
        "move": made.format(**ranks),
        "best": best.format(**ranks),
        "label": "mistake",
        "chance": 0.5,
        "loss": 0.1,
    }
    moment = Moment(0, view_of(state, 0), parse_move(verdict["move"]), state)
    shown = position({"seats": range(4), "user": None}, moment, Judged(verdict, []))
    assert {seat: mark[0] for seat, _, mark in shown["others"] if mark} == marks


def test_a_reason_names_a_player_as_they_are_called_today(browser, ann, ben):
    guest = make_guest("<i>Zed")
    match = ended(ann, guest, BOT, BOT)
    run_jobs()
    assert not re.search("Zed|Ann|Hadeda", str(Review.objects.get().findings))
    match = Match.objects.get()
    reason = reason_about(1)
    findings = match.review.findings
    item = next(item for item in findings["moves"] if item["seat"] == 0)
    item |= {"label": "mistake", "kind": "stop", "reason": reason}
    findings["seats"][0]["moments"] = [item["at"]]
    match.review.save()

    def said():
        return re.search('class="reason">(.*?)</p>', browser(ann).get(path(match)).text)[1]

    assert "&lt;i&gt;Zed" in said()
    merge_guest(guest, ben)
    assert "Ben" in said()
    Player.objects.filter(pk=ben.pk).update(username="Benedict")
    assert "Benedict" in said()
    delete_account(ben)
    assert "Deleted player" in said()


def reason_about(seat):
    """The first reason about that seat in some seeded rounds of random play."""
    for number in range(50):
        state, rng = start(DURBAN, 4, f"{number:064x}"), Random(number)
        while not state.over:
            view = view_of(state, state.turn)
            move = choose("random", view, rng)
            reason = state.turn == 0 and (coach.judge(view, move) or {}).get("reason")
            if reason and reason["about"] == seat:
                return reason
            state, _ = apply(state, move)
    raise AssertionError("No reason named that seat.")
