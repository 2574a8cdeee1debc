from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.limits import Limit
from common.jobs.models import Job
from games import coach, live
from games.engine.record import as_record
from games.models import Match
from games.players.deletion import delete_account
from games.players.export import export
from games.players.guests import merge_guest
from games.reviews import asking
from games.reviews.models import Review, SeatReview, Slip
from games.reviews.progress import progress
from games.standings.replay import frames
from tests.factories import make_guest, make_match
from tests.support.jobs import run_jobs
from tests.support.results import BOT, ended
from tests.support.reviews import HTMX, careless_match, play_as

pytestmark = pytest.mark.django_db


def queued():
    return sorted(Job.objects.filter(task_path__endswith="make_review").values_list("queue_name", flat=True))


def path(match, at=None):
    return f"/m/{match.slug}/review/" + ("" if at is None else f"{at}/")


def test_a_guests_review_is_made_once_when_first_asked_for(browser):
    guest = make_guest()
    match, client = careless_match(guest), browser(guest)
    assert (queued(), path(match) in client.get(match.get_absolute_url()).text) == ([], True)
    assert "The coach is looking" in client.get(path(match)).text
    assert client.get(path(match), headers=HTMX).status_code == 204
    assert queued() == ["default"]
    run_jobs()
    assert client.get(path(match), headers=HTMX)["HX-Refresh"] == "true"
    expected = coach.review(as_record(match.record()))
    assert Review.objects.get().findings == expected
    assert expected["seats"][0]["summary"] in client.get(path(match)).text
    assert client.post(path(match)).status_code == client.post(path(match, 0)).status_code == 405


def test_an_unasked_review_waits_apart_and_is_hurried_by_asking(client, ann):
    match = careless_match(ann)
    assert queued() == ["background"]
    client.get(path(match))
    assert queued() == ["background", "default"]
    run_jobs()
    assert SeatReview.objects.count() == 1


def test_unasked_reviews_stop_at_the_backlog_and_long_matches_have_their_own_queue(client, ann, monkeypatch):
    monkeypatch.setattr(asking, "BACKLOG", 2)
    monkeypatch.setattr(asking, "SHORT_MATCH", 5)
    *_, last = (ended(ann, BOT) for _ in range(3))
    client.get(path(last))
    assert queued() == ["background", "background", "long"]


def test_one_players_many_reviews_do_not_hold_up_anothers(browser):
    keen, other, late = (browser(make_guest(name)) for name in ("Keen", "Other", "Late"))
    matches = [ended(make_guest(f"Guest {name}"), BOT) for name in "ABCDE"]
    for match in matches[:4] * 2:
        keen.get(path(match))
    other.get(path(matches[4]))
    late.get(path(matches[3]))
    in_order = [job.args_kwargs["args"][0] for job in Job.objects.filter(queue_name="default")]
    assert in_order == [matches[index].pk for index in (0, 3, 4, 1, 2)]


def test_a_lost_job_is_queued_again_and_asking_is_limited(client, monkeypatch):
    monkeypatch.setattr(asking, "ASKS", Limit("reviews", 2, 10**9, "Too many."))
    first, second = (ended(make_guest(), BOT) for _ in range(2))
    client.get(path(first))
    Job.objects.all().delete()
    Review.objects.update(asked_at=timezone.now() - asking.REQUEUE_AFTER)
    assert [client.get(path(match)).status_code for match in (first, second, first)] == [200, 429, 200]
    assert queued() == ["default"]


def test_an_outdated_review_is_made_again_and_keeps_what_was_practised(client, match):
    Slip.objects.update(mended=True)
    Review.objects.update(version=coach.VERSION + 1, findings={})
    assert "The coach is looking" in client.get(path(match)).text
    run_jobs()
    assert 'id="lesson"' in client.get(path(match)).text
    assert set(Slip.objects.values_list("mended", flat=True)) == {True}


@pytest.mark.parametrize("actor", ["clock", "bot", "cap", "forced"])
def test_moves_made_for_a_player_are_not_judged(browser, ann, actor):
    match = play_as(make_match(ann, bots=1, seed="7" * 64), "random", actor)
    browser(ann).get(path(match))
    run_jobs()
    assert {item["seat"] for item in Review.objects.get().findings["moves"]} == {1}
    assert "You had no choice" in browser(ann).get(path(match)).text


def test_a_match_stopped_before_any_move_has_a_page(client, ann):
    match = make_match(ann, bots=5)
    live.abort(match)
    client.get(path(match))
    run_jobs()
    assert 'id="doubt"' in client.get(path(match)).text


def test_no_route_shows_a_live_or_embargoed_match_to_others(browser, ann, ben, match):
    at = Slip.objects.first().at
    Match.objects.update(embargo_until=timezone.now() + timedelta(hours=1))
    routes = [path(match), path(match, at), f"/mistakes/{match.slug}/{at}/"]
    folds = [path(match, part) for part in ("moments", "replay")]
    assert [browser(ann).get(route).status_code for route in routes] == [200] * 3
    for other in (browser(), browser(ben)):
        assert [other.get(route).status_code for route in routes] == [403, 403, 404]
        assert [other.get(fold, headers=HTMX).status_code for fold in folds] == [403, 403]
        assert other.post(routes[2], {"move": "draw"}).status_code == 404
    assert progress(ann, own=False).matches == []
    playing = make_match(ann, bots=1)
    assert [browser(ann).get(path(playing, at)).status_code for at in (None, 0)] == [404, 404]
    assert queued() == []


def test_moments_and_the_graph_point_at_the_replays_own_frames(browser, ann):
    match = careless_match(ann, end_at=2)
    run_jobs()
    page, shown = (
        browser(ann).get(path(match, "replay"), {"seat": 1}, headers=HTMX).context,
        list(frames(match.record())),
    )
    first, second = page["graphs"]
    assert (first.first, first.last + 1, second.last + 1) == (0, second.first, len(shown))
    assert (shown[first.last].round, shown[second.first].round, page["own"]) == (1, 2, False)
    assert {shown[reading["frame"] - 1].turn for reading in page["found"].readings} == {1}
    moments = browser(ann).get(f"{path(match)}?seat=x").context["lesson"]
    assert {(shown[one.frame].turn, shown[one.frame].top == one.view.top) for one, _ in moments} == {
        (0, True)
    }


def test_try_again_compares_any_move_and_explains_a_bad_one(client, match):
    slip = next(item for item in match.review.findings["moves"] if item["at"] == Slip.objects.first().at)
    route = path(match, slip["at"])
    assert "Better than in the match" in client.get(route, {"move": slip["best"].lower()}).text
    assert "The same move as in the match" in client.get(route, {"move": slip["move"]}).text
    for bad in ("", "<b>", "play JK JK JK", "play " + "2C " * 3000):
        page = client.get(route, {"move": bad, "card": "<i>"})
        assert (page.status_code, bool(page.context["refusal"])) == (200, True)
    assert client.get(path(match, 10**30)).status_code == 404


def test_practice_deals_each_slip_until_a_good_move_is_found(browser, ann, match):
    client, items = browser(ann), {item["at"]: item for item in match.review.findings["moves"]}
    count = Slip.objects.count()
    for answer, said in (("move", "The same move"), ("best", "Better than")):
        seen = set()
        for _ in range(count):
            seen.add(route := client.get("/mistakes/").url)
            move = items[int(route.split("/")[-2])][answer]
            assert said in client.post(route, {"move": move}, follow=True).text
        assert len(seen) == count > 0
    assert "Nothing to practise" in client.get("/mistakes/").text
    assert "Nothing to practise" in browser().get("/mistakes/").text


def test_a_guest_reaches_their_mistakes_and_keeps_them_on_logging_in(browser, ann):
    guest = make_guest()
    match = careless_match(guest)
    assert "The coach is looking" in browser(guest).get("/mistakes/").text
    run_jobs()
    route = browser(guest).get("/mistakes/").url
    merge_guest(guest, ann)
    assert browser(ann).get("/mistakes/").url == route
    assert {move["seat"] for move in export(ann)["verdicts"][0]["moves"]} == {0}
    assert export(ann)["reviews"][0]["match"] == export(ann)["mistakes_to_practise"][0]["match"] == match.slug
    delete_account(ann)
    Review.objects.update(version=0)
    browser().get(path(match))
    run_jobs()
    assert not Slip.objects.exists()
