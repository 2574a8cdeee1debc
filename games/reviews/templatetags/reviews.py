from typing import Any

from django import template

from accounts.models import Player
from games.engine.sides import partner_of
from games.live.screens.fragments import in_order
from games.reviews.asking import review_history_when_idle
from games.reviews.charts import accuracy_chart
from games.reviews.moments import Judged, Moment
from games.reviews.progress import progress
from games.reviews.views.progress import own_progress
from games.text import review as words
from games.text.moves import move_name

register = template.Library()
register.filter(move_name)
register.filter(accuracy_chart)


@register.filter
def grade_name(grade: str) -> str:
    return words.GRADES[grade]


@register.filter
def verdict_name(verdict: str) -> str:
    return words.VERDICTS[verdict]


@register.filter
def whole(accuracy: float) -> int:
    """Rounded down, so that only faultless play shows 100."""
    return int(accuracy)


@register.inclusion_tag("reviews/position.html", takes_context=True)
def position(
    context: template.Context, moment: Moment, judged: Judged | None, own: bool = True
) -> dict[str, Any]:
    """Only what the seat could see. With no move to judge, a card that can lead is a button."""
    view, seats = moment.view, context["seats"]
    hand = in_order(view.hand, getattr(context["user"], "sort_by", "suit"))
    marks = _who_is_next(moment, judged, "your move" if own else "the move made")
    partner = partner_of(view.rules, moment.seat)
    return {
        "view": view,
        "others": [(seats[seat], view.counts[seat], marks.get(seat)) for seat in moment.others],
        "partner": None if partner is None else seats[partner],
        "again": marks.get(view.seat),
        "hand": [(card, [] if judged else moment.plays_of(card)) for card in hand],
        "choosing": judged is None,
        "picked": context.get("picked"),
    }


def _who_is_next(moment: Moment, judged: Judged | None, made: str) -> dict[int | None, tuple[str, str]]:
    """By seat, the words of its mark and the grade that colours it."""
    if judged is None:
        return {moment.others[0]: ("Next in turn", "")}
    after_made = moment.next_after(judged.made.move)
    if not judged.slip or (after_best := moment.next_after(judged.best.move)) == after_made:
        return {after_made: ("Plays next", "")}
    return {
        after_made: (f"Next after {made}", judged.grade),
        after_best: ("Next after the better move", "good"),
    }


@register.inclusion_tag("reviews/progress.html", takes_context=True)
def progress_of(context: template.Context, player: Player) -> dict[str, Any]:
    if context["user"] != player:
        return {"own": False, "progress": progress(player, own=False)}
    shown = own_progress(player)
    review_history_when_idle(player)
    return shown


@register.inclusion_tag("reviews/form.html")
def recent_form(player: Player) -> dict[str, Any]:
    """For the reader's own match, where that gave too little to judge."""
    return own_progress(player)
