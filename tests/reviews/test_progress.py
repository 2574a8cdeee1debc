import pytest

from accounts.limits import Limit
from accounts.models import Player
from common.jobs.models import Job
from games import coach
from games.reviews import asking
from games.reviews.charts import accuracy_chart
from games.reviews.models import Review, SeatReview
from games.reviews.progress import Progress, progress
from games.standings import void_match
from games.text.review import SLIPS
from tests.factories import make_guest
from tests.support.jobs import run_jobs
from tests.support.results import BOT, ended
from tests.support.reviews import HTMX, careless_match

pytestmark = pytest.mark.django_db


def reviewed(player, accuracy, weight=1, verdict="fairly", **fields):
    match = ended(player, BOT)
    Review.objects.create(match=match, version=coach.VERSION)
    seat = match.participants.get(seat=0)
    SeatReview.objects.create(participant=seat, accuracy=accuracy, weight=weight, verdict=verdict, **fields)
    return match


def queued():
    return sorted(Job.objects.filter(task_path__endswith="make_review").values_list("queue_name", flat=True))


def test_a_profile_goes_by_the_matches_that_count_and_names_none(client, ann):
    match = reviewed(ann, 70, weight=5, slips={"odds": 9, "call": 2, "wild": 3})
    page = client.get(f"/players/{ann.name}/").text
    assert f'<b id="commonest-slip">{SLIPS["wild"]}</b>' in page
    assert not any(words in page for words in (match.slug, "/mistakes/", "Accuracy went from"))
    void_match(match)
    assert "commonest-slip" not in client.get(f"/players/{ann.name}/").text


def test_progress_reads_only_the_latest_matches(ann, monkeypatch):
    monkeypatch.setattr("games.reviews.progress.LATEST", 2)
    for accuracy in (10, 20, 30):
        reviewed(ann, accuracy)
    assert [match.accuracy for match in progress(ann, own=True).matches] == [20, 30]


def test_form_is_the_last_ten_by_weight_and_only_judged_matches_are_charted():
    telling = SeatReview(accuracy=50, weight=5, verdict="loosely", slips={"wild": 1})
    slight = SeatReview(accuracy=100, weight=0.001)
    long_ago = SeatReview(accuracy=100, weight=50, verdict="well")
    found = Progress([long_ago, telling, *[slight] * 9])
    assert (round(found.form.accuracy), found.form.verdict) == (50, "loosely")
    assert len(accuracy_chart(found).dots) == 2
    assert accuracy_chart(Progress([telling] * 9)) is accuracy_chart(Progress([slight] * 10)) is None


@pytest.mark.parametrize(("accuracy", "words"), [(76, "too little to go on"), (90, "Played well")])
def test_close_calls_alone_are_never_blamed(browser, ann, accuracy, words):
    reviewed(ann, accuracy, verdict="")
    page = browser(ann).get("/you/").text
    assert "no slips so far" in page
    assert words in page


def test_a_slip_is_counted_even_where_no_choice_of_card_mattered(browser, ann):
    reviewed(ann, 100, verdict="well")
    reviewed(ann, 100, weight=0, verdict="")
    reviewed(ann, 10, weight=0, verdict="", slips={"call": 1})
    page = browser(ann).get("/you/").text
    assert f'<b id="commonest-slip">{SLIPS["call"]}</b>' in page
    assert "1 time in 2 reviewed matches" in page


def test_a_match_with_too_little_to_judge_shows_the_last_ten_in_place_of_its_accuracy(browser, ann, ben):
    reviewed(ann, 41, weight=50, verdict="loosely")
    match = careless_match(ann)
    run_jobs()
    SeatReview.objects.filter(participant__match=match).update(weight=0.001, verdict="")
    for seat in match.review.findings["seats"]:
        seat |= {"verdict": None, "accuracy": 98765}
    match.review.save()
    own, other = (browser(player).get(f"/m/{match.slug}/review/").text for player in (ann, ben))
    assert "in your last two matches, with an accuracy of <b>4" in own
    assert 'id="form"' not in other
    assert "98765" not in own + other


def test_a_guests_earlier_matches_are_reviewed_once_when_they_look(browser):
    guest = make_guest()
    for _ in range(12):
        ended(guest, BOT)
    client = browser(guest)
    for _ in range(2):
        assert "The coach is looking" in client.get("/you/").text
    assert queued() == ["background"] * 2 + ["default"] * 10
    assert client.get("/you/progress/", headers=HTMX).status_code == 204
    run_jobs()
    assert 'id="form"' in client.get("/you/progress/", headers=HTMX).text
    assert (SeatReview.objects.count(), client.get("/you/form/").url) == (12, "/you/")


def test_your_page_opens_past_the_limit_and_for_a_stranger(browser, monkeypatch):
    assert browser().get("/you/progress/", headers=HTMX).content == b""
    assert not Player.objects.exists()
    monkeypatch.setattr(asking, "ASKS", Limit("reviews", 1, 10**9, "Too many."))
    guest = make_guest()
    for _ in range(2):
        ended(guest, BOT)
    assert "Look again in a few minutes" in browser(guest).get("/you/").text


def test_a_review_from_before_verdicts_counts_for_nothing_until_it_is_made_again(browser, ann):
    reviewed(ann, 99, weight=0, verdict="", slips={"call": 1})
    Review.objects.update(version=4)
    Job.objects.all().delete()
    assert progress(ann, own=True).reviewed == []
    assert 'id="form"' not in browser().get(f"/players/{ann.name}/").text
    assert "The coach is looking" in browser(ann).get("/you/").text
    run_jobs()
    assert Review.objects.get().version == coach.VERSION


def test_practice_belongs_to_your_own_page_in_the_header(client, db):
    assert 'href="/you/" aria-current="true"' in client.get("/mistakes/").text
