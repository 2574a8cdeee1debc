"""What other pages of the league show of corrections and disputes."""

from collections.abc import Sequence

from django import template

from accounts.models import Player
from games.league.corrections import effects, history, notifying, sitters
from games.league.models import Adjustment, Correction, Event, EventTable
from games.league.points import standings

register = template.Library()
register.filter(notifying.list_path)
register.filter(notifying.games_path)
register.filter(notifying.dispute_notes)
register.filter("effect_of_result", effects.of_result)
register.filter("effect_of_void", effects.of_void)
register.filter("effect_of_restoring", effects.of_restoring)
register.filter("effect_of_undoing", effects.of_undoing)
register.simple_tag(history.latest, name="latest_corrections")


@register.simple_tag
def disputes_for(event: Event, user: object) -> Sequence[history.Waiting]:
    waiting = history.waiting(event) if isinstance(user, Player) and event.seated else []
    return waiting if waiting and isinstance(user, Player) and event.club.run_by(user) else []


@register.filter
def by_score(event: Event) -> bool:
    return not standings.with_places_alone([event])


@register.filter
def standing_corrections(table: EventTable) -> list[Correction]:
    """Voids are left out, since a table shows its own."""
    standing = table.corrections.filter(voids=False, undone_at=None)
    return list(standing.select_related("by").order_by("pk"))


@register.simple_tag
def may_enter(table: EventTable, user: object) -> bool:
    return table.real_cards and isinstance(user, Player) and sitters.may_enter(table, user)


@register.filter
def may_undo(one: Correction | Adjustment) -> bool:
    """Of one that `history.latest` gave."""
    replaced = isinstance(one, Correction) and (
        one.effect and one.table.other_try() if one.voids else getattr(one, "corrected_again", False)
    )
    return bool(one.by_id) and not (one.undone_at or replaced)


@register.filter
def changes(correction: Correction) -> list[history.Change]:
    return history.changes(correction.table, correction.before, correction.after)
