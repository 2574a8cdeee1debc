"""What follows from events' totals and is stored: seasons' tables, and trophies.

Whatever changes a result calls `events`, and whatever changes a season calls `season`, with the club locked.
Both are idempotent.
"""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet, Sum

from accounts.models import Player
from games.league.locking import changing
from games.league.models import Adjustment, CarriedPoints, Club, Entrant, Event, Season, SeasonLine
from games.league.points import scoring, standings, trophies
from games.league.points.scoring import Night
from games.league.signals import contenders_changed
from games.live.messaging import topics


def events(changed: Iterable[Event]) -> None:
    """For one club's events: their trophies, and then each of their seasons once."""
    finished = [event for event in changed if event.state == Event.State.FINISHED]
    if not finished:
        return
    for event in finished:
        _award_event(event)
    club, days = finished[0].club, {event.day for event in finished}
    for one in club.seasons.filter(first_day__lte=max(days), last_day__gte=min(days)):
        if any(one.first_day <= day <= one.last_day for day in days):
            season(one)
    topics.publish(club.topic)


def season(season: Season) -> None:
    """Recompute the season's table. Nothing else writes one."""
    finished = season.events.filter(state=Event.State.FINISHED).order_by("starts_at", "pk")
    held = [event for event in finished if event.played_as.by_points]
    tables, nights = standings.by_points(held), defaultdict(list)
    counted = [event for event in held if standings.contested(tables[event.pk])]
    for event in counted:
        won = standings.winners(tables[event.pk])
        for rank, player_id, totals in tables[event.pk]:
            if rank:
                points = scoring.season_points(totals, event.seated)
                nights[player_id].append(Night(event.pk, rank, points, player_id in won))
    carried, adjusted = _sums(season.carried.all()), _sums(season.adjustments.filter(undone_at=None))
    lines = []
    for player_id in sorted({*nights, *carried, *adjusted}):
        results = scoring.mark_best(nights[player_id], season.best)
        sums = scoring.season_totals(results)._asdict()
        line = SeasonLine(season=season, player_id=player_id, results=results, **sums)
        line.carried, line.adjusted = carried.get(player_id, 0), adjusted.get(player_id, 0)
        line.points += line.carried + line.adjusted
        lines.append(line)
    for position, (rank, line) in enumerate(scoring.ranked(lines, lambda line: line.totals)):
        line.position, line.rank = position, rank
    season.lines.all().delete()
    SeasonLine.objects.bulk_create(lines, 500)
    season.counted_events = [event.pk for event in counted]
    season.save(update_fields=["counted_events"])
    _award_season(season)
    contenders_changed.send(Season, seasons=[season])


def came_back(club: Club, player: Player) -> None:
    """Give a member who rejoins the trophies for first places that were decided while they were gone."""
    # Someone whose games are all void has no rank, whatever points they were given.
    ranked = Entrant.objects.filter(event=OuterRef("event"), unranked=False, played__gt=0)
    ahead = ranked.filter(points__gt=OuterRef("points"))
    # Where there are seeds, points do not say who won.
    may_have_won = Q(~Exists(ahead), points__gt=0) | Q(seed__isnull=False)
    led = Entrant.objects.filter(may_have_won, player=player).values("event")
    for event in club.events.filter(pk__in=led, state=Event.State.FINISHED):
        _award_event(event)
    for one in club.seasons.filter(lines__player=player, lines__rank=1):
        _award_season(one)


def after_migrating() -> None:
    """A migration asks for a season to be recomputed by clearing its `counted_events`."""
    untallied = Season.objects.filter(counted_events__isnull=True)
    for club in Club.objects.filter(pk__in=untallied.values("club")):
        with changing(club):
            events(club.events.all())
            for one in untallied.filter(club=club):
                season(one)


def _sums(rows: QuerySet[CarriedPoints] | QuerySet[Adjustment]) -> dict[int, int]:
    return dict(rows.values_list("player").annotate(Sum("points")))


def _award_event(event: Event) -> None:
    played_as = event.played_as
    # A win on points has the usual trophy, and any other is named after its format.
    trophies.award(event, played_as.winners(), event.day, "" if played_as.by_points else event.format)


def _award_season(season: Season) -> None:
    if season.finished:
        first = season.lines.filter(rank=1, points__gt=0).values_list("player", flat=True)
        trophies.award(season, set(first), season.last_day)
