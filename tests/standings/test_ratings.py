from dataclasses import replace
from datetime import timedelta
from itertools import permutations
from random import Random

import pytest
from django.utils import timezone

from accounts.guests import create_guest
from benchmarks.ratings import SYSTEMS, better_stands_above, equals
from games.engine import CLASSIC, DURBAN
from games.models import Rating, RatingStep, Room, Seat
from games.standings import rated_players, who_is_rated
from games.standings.rebuild import rebuild_ratings
from games.standings.skill import NEW, Finish, Skill, rate
from tests.support.results import BOT, ended, member, standings

pytestmark = pytest.mark.django_db


def room_of(*people, rules=DURBAN, public=True):
    room = Room.objects.create(options=rules.options(), public=public)
    Seat.objects.bulk_create(Seat(room=room, player=person) for person in people)
    return room


def changes(match):
    return list(match.participants.values_list("rating_change", flat=True))


def test_a_public_preset_of_any_length_rates_its_signed_up_players(ann, ben):
    room = room_of(ann, ben, create_guest(), rules=replace(DURBAN, end_by="points", end_at=200))
    assert rated_players(room) == {ann.pk, ben.pk}
    assert who_is_rated(room).note.startswith("Rated")


def test_other_tables_are_not_rated_and_say_why(ann, ben):
    for room, why in [
        (room_of(ann, ben, public=False), "public"),
        (room_of(ann, ben, rules=replace(DURBAN, calls=False)), "differ from the preset"),
        (room_of(ann, create_guest()), "two signed-up"),
    ]:
        assert rated_players(room) == set()
        assert who_is_rated(room).note.startswith("Not rated")
        assert why in who_is_rated(room).note


def test_a_pairs_fourth_match_of_the_day_is_not_rated(ann, ben):
    ended(ann, ben, when=timezone.now() - timedelta(days=1))
    ended(ann, ben)
    ended(ben, ann)
    assert rated_players(room_of(ann, ben)) == {ann.pk, ben.pk}
    # It has not ended, or a pair could deal ten tables at once.
    ended(ann, ben, ended_at=None)
    assert rated_players(room_of(ann, ben)) == set()
    assert "first 3 matches" in who_is_rated(room_of(ann, ben)).note


def test_a_spent_pair_does_not_unrate_the_rest_of_the_table(ann, ben):
    cat, dan = member("Cat"), member("Dan")
    for _ in range(3):
        ended(ann, ben)
    room = room_of(ann, ben, cat, dan)
    assert rated_players(room) == {cat.pk, dan.pk}
    assert "except for Ann, Ben" in who_is_rated(room).note


def test_only_the_signed_up_are_compared(ann, ben):
    match = ended(BOT, create_guest(), ann, ben, rated=True)
    assert changes(match) == [None, None, 26, -26]
    assert Rating.objects.get(player=ann).points == NEW.points + 26


def test_each_preset_has_its_own_rating(ann, ben):
    ended(ann, ben, rated=True)
    ended(ben, ann, rated=True, rules=CLASSIC)
    points = dict(Rating.objects.filter(player=ann).values_list("preset", "points"))
    assert points["durban"] > NEW.points > points["classic"]


def test_a_tie_for_the_lowest_score_comes_out_the_same_in_either_seat(ann, ben):
    rules = replace(DURBAN, end_at=2, hand_size=3)
    cat, dan, eve, fay = map(member, ["Cat", "Dan", "Eve", "Fay"])
    one = ended(ann, ben, cat, places=(1, 1, 3), rules=rules, rated=True)
    other = ended(fay, eve, dan, places=(3, 1, 1), rules=rules, rated=True)
    assert [seat.won for seat in one.participants.all()] == [True, True, False]
    assert changes(one) == changes(other)[::-1]
    assert changes(one)[0] == changes(one)[1] > 0


def test_the_arithmetic_does_not_depend_on_the_order_of_the_seats():
    finishes = [
        Finish(Skill(1620.3, 91.7), 1),
        Finish(NEW, 1),
        Finish(Skill(1388.1, 140.9), 3),
        Finish(NEW, 3),
    ]
    outcomes = {frozenset(zip(order, rate(order), strict=True)) for order in permutations(finishes)}
    assert len(outcomes) == 1


def test_a_leaver_loses_rating_even_with_the_best_score(ann, ben):
    assert changes(ended(ann, ben, rated=True, left=[ann])) == [-26, 26]


def test_a_player_who_was_mostly_played_for_can_lose_but_not_gain(ann, ben):
    assert changes(ended(ann, ben, rated=True, away=[ann])) == [0, -26]
    assert changes(ended(ben, ann, rated=True, away=[ann]))[1] < 0


def test_a_rating_is_provisional_for_twenty_matches():
    assert [Rating(matches=matches).provisional for matches in (19, 20)] == [True, False]


def test_among_equals_rank_does_not_follow_the_number_of_matches():
    follows = {name: equals(system, Random(0))[0] for name, system in SYSTEMS.items() if "ordinal" in name}
    assert abs(equals(SYSTEMS["ours"], Random(0))[0]) < 0.2 < min(follows.values())


def test_sixty_percent_stands_above_fifty_in_nine_runs_of_ten():
    assert sum(better_stands_above(SYSTEMS["ours"], Random(run)) for run in range(30)) >= 27


def test_a_rebuild_that_is_cut_short_loses_no_rating_and_a_whole_one_mends_them(ann, ben, monkeypatch):
    for _ in range(3):
        ended(ann, ben, rated=True)
    before = standings()
    with monkeypatch.context() as patch:
        patch.setattr("games.standings.rebuild.rate_some", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            rebuild_ratings("durban")
    assert standings() == before
    RatingStep.objects.update(mu_before=1)
    RatingStep.objects.filter(player=ann, sequence=1).update(sequence=99)
    Rating.objects.filter(player=ann).update(matches=50, mu=9)
    Rating.objects.filter(player=ben).delete()
    rebuild_ratings("durban")
    assert standings() == before
