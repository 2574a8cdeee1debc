"""Giving trophies, and taking them back when a result changes. Call these with the club locked."""

from datetime import date

from games.league import standings
from games.league.models import Event, Member, Season


def award_event(event: Event) -> None:
    """The event's own trophy, and that of its season if that has finished."""
    if event.state != Event.State.FINISHED:
        return
    _award(event, standings.winners(standings.of_event(event)), event.day)
    for season in event.club.seasons.filter(first_day__lte=event.day, last_day__gte=event.day):
        award_season(season)


def award_season(season: Season) -> None:
    if season.finished:
        first = {
            line.player_id for line in standings.of_season(season) if line.rank == 1 and line.totals.points
        }
        _award(season, first, season.last_day)


def _award(contest: Event | Season, first: set[int], day: date) -> None:
    """Those who have gone keep a trophy that is still theirs, and win no new one."""
    contest.trophies.exclude(player__in=first).delete()
    members = Member.objects.filter(club=contest.club_id, player__in=first, left_at=None)
    for member in members.exclude(player__in=contest.trophies.values("player")):
        contest.trophies.create(club_id=contest.club_id, player_id=member.player_id, day=day)
