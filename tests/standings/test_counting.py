from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from random import Random
from threading import Barrier

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from accounts.guests import create_guest
from common.jobs.models import Job
from games.engine import CLASSIC, DURBAN, events
from games.models import Entry, Participant, Rating, RatingStep, Rivalry, Statistic, WinCount
from games.standings import count_match, counting, tallies, void_match
from games.standings.rebuild import rebuild_ratings
from tests.support.jobs import run_jobs
from tests.support.results import BOT, ended, member, script, standings

pytestmark = pytest.mark.django_db


def totals(player, preset="", opponents=""):
    return Statistic.objects.get(player=player, preset=preset, opponents=opponents)


def test_counting_gives_each_seat_its_score_and_place(ann, ben):
    match = ended(ann, BOT, ben)
    points = list(match.round_scores.values_list("points", flat=True))
    assert list(match.participants.values_list("score", "place")) == list(zip(points, [1, 2, 3], strict=True))
    assert match.sequence == 1


def test_a_live_match_is_not_counted(ann):
    assert ended(ann, BOT, ended_at=None).sequence is None


def test_an_aborted_match_gets_a_number_but_no_places(ann, ben):
    match = ended(ann, ben, rated=True, aborted=True)
    assert match.sequence == 1
    assert set(match.participants.values_list("place", "rating_change")) == {(None, None)}
    assert not Statistic.objects.exists()


def test_counting_twice_counts_once(ann, ben):
    match = ended(ann, ben, rated=True)
    before = standings()
    count_match(match.pk)
    assert standings() == before


@pytest.mark.django_db(transaction=True)
def test_workers_that_race_count_each_match_once(ann, ben):
    matches = [ended(ann, ben, rated=True, counted=False) for _ in range(2)]
    together = Barrier(4)

    def count(match):
        together.wait()
        try:
            count_match(match.pk)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count, matches * 2))
    assert totals(ann).wins == 2
    assert list(Rating.objects.values_list("matches", flat=True)) == [2, 2]


def test_a_crash_half_way_stores_nothing_and_the_next_try_counts_it(ann, ben, monkeypatch):
    match = ended(ann, ben, rated=True, counted=False)
    before = standings()
    with monkeypatch.context() as patch:
        patch.setattr(counting, "rate_matches", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            count_match(match.pk)
    assert standings() == before
    count_match(match.pk)
    assert (totals(ann).wins, Rating.objects.count()) == (1, 2)


def test_a_leaver_is_last_whatever_their_score(ann, ben):
    match = ended(ann, ben, BOT, left=[ann])
    assert list(match.participants.values_list("place", flat=True)) == [3, 1, 2]


def test_nobody_wins_a_match_that_everyone_left(ann, ben):
    ended(ann, ben, left=[ann, ben])
    assert (totals(ann).wins, totals(ben).wins, WinCount.objects.count()) == (0, 0, 0)


def test_statistics_are_split_by_preset_and_by_people_or_bots(ann, ben):
    ended(ann, BOT)
    ended(ben, ann)
    ended(ann, create_guest(), rules=CLASSIC)
    rows = Statistic.objects.filter(player=ann)
    assert {(row.preset, row.opponents): (row.matches, row.wins) for row in rows} == {
        ("", ""): (3, 2),
        ("", "bots"): (1, 1),
        ("", "people"): (2, 1),
        ("durban", ""): (2, 1),
        ("durban", "bots"): (1, 1),
        ("durban", "people"): (1, 0),
        ("classic", ""): (1, 1),
        ("classic", "people"): (1, 1),
    }
    assert totals(ann).average_place == pytest.approx(4 / 3)


def test_a_loss_ends_a_streak_but_the_best_one_stands(ann):
    for people in [(ann, BOT), (ann, BOT), (BOT, ann), (ann, BOT)]:
        ended(*people)
    assert (totals(ann).streak, totals(ann).best_streak) == (1, 2)


def test_blocks_and_the_biggest_penalty_come_from_the_log(ann, ben):
    rules = replace(DURBAN, end_at=12)
    ended(ann, ben, rules=rules)
    happened = [event for _, _, some in script(rules, (1, 2))[1] for event in some]
    blocks = Counter(event.seat for event in happened if isinstance(event, events.Blocked))
    taken_by_ben = [e.penalty for e in happened if isinstance(e, events.TookPenalty) and e.seat == 1]
    assert totals(ann).blocks == blocks[0] > 0
    assert totals(ann).biggest_penalty == max(taken_by_ben)


def test_a_missed_call_is_counted(ann, ben):
    match = ended(ann, ben, counted=False)
    call = match.entries.filter(seat=0, payload__endswith=" call").first()
    Entry.objects.filter(pk=call.pk).update(payload=call.payload.removesuffix(" call"))
    match.entries.filter(number__gt=call.number).delete()
    count_match(match.pk)
    assert (totals(ann).missed_calls, totals(ben).missed_calls) == (1, 0)


def test_head_to_head_is_kept_from_both_sides(ann, ben):
    ended(ann, ben)
    ended(BOT, ann, ben)
    ended(BOT, ann, ben, places=(1, 2, 2))
    records = {row.player: (row.ahead, row.tied, row.behind) for row in Rivalry.objects.all()}
    assert records == {ann: (2, 1, 0), ben: (0, 1, 2)}


def busy_week(ann, ben, cat):
    guest, now = create_guest(), timezone.now()
    return [
        ended(ann, ben, rated=True, when=now - timedelta(days=40)),
        ended(ben, cat, guest, rated=True),
        ended(cat, ann, BOT, rated=True, away=[cat]),
        ended(ann, ben, cat, rated=True, left=[ann], rules=CLASSIC),
        ended(guest, BOT),
        ended(ann, ben, aborted=True, rated=True),
        ended(ben, ann, rated=True),
    ]


def test_a_rebuild_restores_every_value(ann, ben):
    void_match(busy_week(ann, ben, member("Cat"))[1])
    run_jobs()
    before = standings()
    Participant.objects.update(score=None, place=None, rating_change=None, blocks=9, absent=False, left=False)
    Statistic.objects.update(wins=99)
    Rating.objects.update(mu=0, points=0)
    for model in (Rivalry, WinCount, RatingStep):
        model.objects.all().delete()
    call_command("rebuild")
    assert standings() == before


def test_a_rebuild_counts_a_match_that_was_missed_and_names_one_that_is_broken(ann, ben):
    broken = ended(ann, ben)
    broken.entries.filter(number=1).update(payload="pass")
    ended(ann, ben, counted=False)
    with pytest.raises(CommandError, match=broken.slug):
        call_command("rebuild")
    assert totals(ann).wins == 2


def test_voiding_a_match_leaves_the_ratings_as_if_it_had_not_been_played(ann, ben):
    cat, dan, eve, fay = map(member, ["Cat", "Dan", "Eve", "Fay"])
    ended(ann, ben, rated=True)
    voided = ended(ann, cat, rated=True)
    later = ended(cat, ben, rated=True)
    ended(dan, eve, rated=True)
    twin = ended(fay, eve, rated=True)
    assert void_match(voided)
    run_jobs()

    def state(player):
        rating = Rating.objects.get(player=player)
        return rating.mu, rating.sigma, rating.matches, totals(player).wins

    def changes(match):
        return list(match.participants.values_list("rating_change", flat=True))

    assert [state(ann), state(ben), state(cat)] == [state(dan), state(eve), state(fay)]
    assert changes(later) == changes(twin)
    assert changes(voided) == [None, None]
    assert not void_match(voided)


def test_voiding_someones_only_match_takes_them_off_the_boards(ann, ben):
    void_match(ended(ann, ben, rated=True))
    run_jobs()
    assert not any(model.objects.exists() for model in (Rating, RatingStep, WinCount, Statistic, Rivalry))


@pytest.mark.parametrize("seed", range(3))
def test_rating_again_in_steps_while_more_matches_are_counted_gives_what_a_rebuild_does(monkeypatch, seed):
    monkeypatch.setattr("games.standings.ratings.MATCHES_A_TRANSACTION", 2)
    rng, people = Random(seed), [member(name) for name in ("Ann", "Ben", "Cat", "Dan")]
    matches = [ended(*rng.sample(people, rng.choice((2, 3))), rated=True) for _ in range(9)]
    void_match(matches[5])
    void_match(matches[1])
    for _ in range(4):
        job = rng.choice(list(Job.objects.ready()))
        job.run()
        job.forget()
        ended(*rng.sample(people, 2), rated=True)
    assert run_jobs()
    stepwise = standings()
    monkeypatch.undo()
    rebuild_ratings("durban")
    assert standings() == stepwise


def test_a_long_history_is_tallied_again_by_a_job_even_if_a_match_is_counted_meanwhile(monkeypatch, ann, ben):
    monkeypatch.setattr("games.standings.jobs.SHORT_HISTORY", 2)
    first, _ = ended(ann, ben), ended(ben, ann)
    void_match(first)
    assert totals(ann).matches == 2
    list_winners, latecomers = tallies._Tallies.list_winners, [(ann, BOT)]

    def count_another_first(self):
        if latecomers:
            ended(*latecomers.pop())
        list_winners(self)

    monkeypatch.setattr(tallies._Tallies, "list_winners", count_another_first)
    run_jobs()
    assert [(totals(one).matches, totals(one).wins) for one in (ann, ben)] == [(2, 1), (1, 1)]
