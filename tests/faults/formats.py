"""What must be true of a finished event in each format, worked out again from its tables' scores."""

from collections import Counter
from itertools import groupby

from games.league.models import Bye
from games.league.points import standings


def audit_event(event):
    assert (event.state, event.end_reason) == ("finished", "")
    tables = groupby(event.tables.all(), lambda table: table.game)
    games = [[_scores(table) for table in game] for _, game in tables]
    assert len(games) == event.seated
    entered = list(event.entrants.order_by("pk").values_list("player", flat=True))
    AUDITS[event.format](event, entered, games)


def _scores(table):
    """Each player and their score, with partners opposite. A bot is None."""
    if table.match:
        return list(table.match.participants.values_list("player", "score"))
    seats = list(table.seats.order_by("side", "pk").values_list("entrant__player", "score"))
    return seats[::2] + seats[1::2]


def _people(game):
    return [player for table in game for player, _ in table if player]


def _league_night(event, entered, games):
    points = Counter()
    for game in games:
        assert sorted(_people(game)) == sorted(entered)
        for table in game:
            for player, score in table:
                halves = sum(2 * (other > score) + (other == score) for _, other in table) - 1
                points[player] += 6 * halves / (len(table) - 1)
    _standings(event, points)


def _partners_night(event, entered, games):
    points, partnered, spare = Counter(), Counter(), Counter(dict.fromkeys(entered, 0))
    for number, game in enumerate(games, 1):
        out = list(
            Bye.objects.filter(entrant__event=event, game=number).values_list("entrant__player", flat=True)
        )
        assert sorted(_people(game) + out) == sorted(entered)
        assert len(out) == (len(entered) % 4 if event.in_hall else 0)
        points.update(dict.fromkeys(out, 6))
        spare.update(out)
        for table in game:
            assert len(table) == 4
            for seat, (player, score) in enumerate(table):
                (partner, shared), (_, against) = table[seat - 2], table[seat - 1]
                assert score == shared
                if player:
                    points[player] += 6 * (score <= against) + 6 * (score < against)
                    partnered[player, partner] += bool(partner)
                    spare[player] += not partner
    # An organiser's swaps overrule the seating.
    if not event.in_hall:
        assert max(partnered.values()) == 1
    assert max(spare.values()) - min(spare.values()) <= 1
    _standings(event, points)


def _standings(event, points):
    assert event.seated == event.games
    lines = standings.of_event(event)
    assert {line.player_id: line.totals.points for line in lines} == points
    assert {line.totals.played for line in lines} == {event.games}
    assert {trophy.player_id for trophy in event.trophies.all()} == standings.winners(lines)


def _knockout(event, entered, games):
    """Its club has no season's table, so the seeds are in the order of entry."""
    still_in = entered
    for game in games:
        assert len(game) == -(-len(still_in) // event.seats)
        snake = [*range(len(game)), *reversed(range(len(game)))]
        due = {player: snake[index % len(snake)] for index, player in enumerate(still_in)}
        assert {player: number for number, table in enumerate(game) for player, _ in table} == due
        in_order = [sorted(table, key=lambda sat: (sat[1], entered.index(sat[0]))) for table in game]
        through = {player for table in in_order for player, _ in table[: (len(table) + 1) // 2]}
        still_in = [player for player in entered if player in through]
    [[(champion, _), *_]] = in_order
    assert list(event.trophies.values_list("player", "kind")) == [(champion, "knockout")]
    assert [line.player_id for line in standings.of_event(event) if line.rank == 1] == [champion]
    assert not event.club.seasons.exclude(lines=None).exists()


AUDITS = {"league": _league_night, "knockout": _knockout, "partners": _partners_night}
