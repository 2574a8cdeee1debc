"""Who may enter a knockout, and how they are seeded."""

from django.db.models import QuerySet

from games.league.formats.knockout import rules
from games.league.models import Entrant, Event, Member, Season, SeasonLine
from games.league.points import seasons


def season_of(event: Event) -> Season | None:
    return event.held_for or seasons.holding(event.club, event.day)


def contenders(season: Season) -> QuerySet[SeasonLine]:
    """Its table, without those who have left the club."""
    members = Member.objects.filter(club=season.club_id, left_at=None).values("player")
    return _table(season).filter(player__in=members)


def qualifiers(season: Season | None, top: int) -> list[int]:
    """The ids of its first members, in order, with any who are level with the last of them."""
    if season is None:
        return []
    lines = contenders(season)
    last = max(lines.values_list("rank", flat=True)[:top], default=0)
    return list(lines.filter(rank__lte=last).values_list("player", flat=True))


def seeds(event: Event) -> list[Entrant]:
    """The field as it would be if the first game were seated now, the top seed first."""
    season, entered = season_of(event), event.entrants.filter(withdrawn=False)
    if event.open_to == Event.OpenTo.TOP:
        entered = entered.filter(player__in=qualifiers(season, event.top))
    by_player = {entrant.player_id: entrant for entrant in entered.select_related("player").order_by("pk")}
    ranks = dict(_table(season).filter(player__in=by_player).values_list("player", "rank")) if season else {}
    field = [by_player[player] for player in rules.seeded(list(by_player), ranks)]
    for seed, entrant in enumerate(field, 1):
        entrant.seed = seed
    return field


def _table(season: Season) -> QuerySet[SeasonLine]:
    return season.lines.order_by("position")
