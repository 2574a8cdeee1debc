"""What a knockout's templates draw."""

from typing import Any

from django import template

from games.league.formats.knockout import drawing, finals, progress, rules
from games.league.formats.knockout.entry import contenders
from games.league.formats.names import in_a_sentence
from games.league.models import EventTable, Season

register = template.Library()
register.simple_tag(drawing.whole, name="whole_bracket")
register.simple_tag(drawing.in_brief, name="brief_bracket")
register.simple_tag(drawing.for_a_television, name="televised_bracket")
register.simple_tag(progress.of, name="bracket_progress")
register.filter(in_a_sentence)


@register.filter
def at_stake(table: EventTable) -> str:
    if table.event.tables.filter(game=table.game, replays=None).count() == 1:
        return "For the trophy"
    going = rules.going_through(table.seats.count())
    return "1 goes through" if going == 1 else f"{going} go through"


@register.inclusion_tag("league/knockout/season_final.html")
def season_final(season: Season, organises: bool) -> dict[str, Any]:
    held = list(finals.of_season(season).prefetch_related("trophies__player"))
    may_hold = organises and not (held or season.club.archived_at)
    finalists = contenders(season)[: finals.FINALISTS].count() if may_hold else 0
    return {"season": season, "finals": held, "finalists": finalists}
