"""The seating of a partners' night, against counts and against every seating that there is."""

from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

from games.league.formats.partners import pairing, seating
from games.league.formats.partners.seating import Game, arrange


def night(fields, bots, seed=0):
    """A game for each field: its people, or how many there are."""
    chance, games = Random(seed), []
    for played, field in enumerate(fields):
        people = list(range(field) if isinstance(field, int) else field)
        game = arrange(people, games, chance, bots=bots, games=len(fields) - played, most_games=7 - played)
        assert sorted([*game.left_over, *(one for side in sides([game]) for one in side)]) == people
        sizes = [len(one + other) for one, other in game.tables]
        assert set(sizes[:-1]) <= {4}
        assert (sizes[-1], len(game.left_over)) == (
            (len(people) % 4 or 4, 0) if bots else (4, len(people) % 4)
        )
        games.append(game)
    return games


def sides(games):
    return [side for game in games for table in game.tables for side in table]


def repeats(pairs):
    pairs = [frozenset(pair) for pair in pairs if len(pair) == 2]
    return len(pairs) - len(set(pairs))


def opponents(games):
    return [pair for game in games for table in game.tables for pair in product(*table)]


def spare(game):
    return [*game.left_over, *(side[0] for side in sides([game]) if len(side) == 1)]


@pytest.mark.parametrize("bots", [True, False])
def test_a_partner_comes_twice_only_once_every_pair_has_played_and_spares_take_turns(bots):
    for field in [*range(1 if bots else 4, 19), 23, 30]:
        games, turns = night([field] * 7, bots, seed=field), Counter(dict.fromkeys(range(field), 0))
        for played, game in enumerate(games, 1):
            pairs = [side for side in sides(games[:played]) if len(side) == 2]
            assert repeats(pairs) == max(0, len(pairs) - field * (field - 1) // 2), (field, played)
            turns.update(spare(game))
            assert max(turns.values()) - min(turns.values()) <= 1, (field, played)
        assert field in (3, 4, 5) or not repeats(sides(games))


@pytest.mark.parametrize(("field", "bots"), [(6, True), (6, False), (7, True), (8, True)])
def test_the_tightest_fields_never_meet_a_dead_end(field, bots):
    assert [repeats(sides(night([field] * 7, bots, seed))) for seed in range(4)] == [0] * 4


def test_two_people_have_a_bot_each_and_each_other_once():
    assert [len(spare(game)) for game in night([2] * 4, bots=True)] == [2, 0, 2, 2]


@pytest.mark.parametrize(("field", "games"), [(8, 3), (9, 3), (12, 3), (16, 5), (24, 7)])
def test_opponents_are_new_where_there_are_enough(field, games):
    assert repeats(opponents(night([field] * games, bots=True))) == 0


def fewest_repeats(people, used, singles):
    """Of every way to pair them, with up to so many left for bots."""
    if not people:
        return 0
    first, *rest = people
    ways = [
        ({first, other} in used) + fewest_repeats([one for one in rest if one != other], used, singles)
        for other in rest
    ]
    return min([*ways, *([fewest_repeats(rest, used, singles - 1)] if singles else [])], default=99)


@pytest.mark.parametrize("bots", [True, False])
def test_with_people_coming_and_going_each_game_has_the_fewest_repeats_possible(bots):
    for seed in range(12):
        chance = Random(seed)
        most = chance.randint(5, 9)
        fields = [sorted(chance.sample(range(most), chance.randint(4, most))) for _ in range(7)]
        games = night(fields, bots, seed)
        for played, (field, game) in enumerate(zip(fields, games, strict=True)):
            used = [set(side) for side in sides(games[:played])]
            sat_out = Counter(one for earlier in games[:played] for one in earlier.left_over)
            if bots:
                least = fewest_repeats(field, used, 2 if len(field) % 4 == 2 else len(field) % 2)
            else:
                due = sorted(sat_out[one] for one in field)[: len(field) % 4]
                assert sorted(sat_out[one] for one in game.left_over) == due
                least = min(
                    fewest_repeats([one for one in field if one not in out], used, 0)
                    for out in combinations(field, len(due))
                    if sorted(sat_out[one] for one in out) == due
                )
            assert sum(len(side) == 2 and set(side) in used for side in sides([game])) == least, seed


@pytest.mark.parametrize(
    "fields", [(4, 4, 4, 8, 8, 8, 8), (3, 3, 3, 5, 5), (7, 8, 8, 8, 8, 8, 8), (6, 6, 8, 8, 8)]
)
def test_late_arrivals_spoil_no_night_that_can_still_be_perfect(fields):
    assert repeats(sides(night(fields, bots=True))) == 0


def test_someone_who_has_just_come_plays_if_another_can_sit_out():
    first = Game([((0, 1), (2, 3))], [])
    for seed in range(5):
        game = arrange(range(5), [first], Random(seed), bots=False, games=2, most_games=2)
        assert game.left_over != [4]


def test_the_largest_field_is_seated_within_a_fixed_number_of_tries(monkeypatch):
    tried, cost = [], seating.History.cost
    monkeypatch.setattr(seating.History, "cost", lambda *args: tried.append(1) or cost(*args))
    games = night([399] * 7, bots=False)
    assert repeats(sides(games)) == repeats(opponents(games)) == 0
    assert len(tried) < 20_000


def test_a_search_that_gives_up_still_seats_everyone(monkeypatch):
    monkeypatch.setattr(pairing, "MOST_TRIES", 1)
    assert repeats(sides(night([8] * 3, bots=True))) == 0
