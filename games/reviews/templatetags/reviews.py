from typing import Any

from django import template

from accounts.models import Player
from games.live.screens.fragments import in_order
from games.reviews.charts import accuracy_chart
from games.reviews.moments import Moment
from games.reviews.progress import AVERAGED_MATCHES, progress
from games.text import review as words
from games.text.moves import move_name

register = template.Library()
register.filter(move_name)


@register.filter
def verdict_label(label: str) -> str:
    return words.LABELS[label]


@register.filter
def whole(accuracy: float) -> int:
    """Rounded down, so that only faultless play shows 100."""
    return int(accuracy)


@register.filter
def kind_name(verdict: dict[str, Any]) -> str:
    return (words.FINDS if verdict["label"] == "find" else words.SLIPS).get(verdict["kind"], "")


@register.inclusion_tag("reviews/position.html", takes_context=True)
def position(context: template.Context, moment: Moment, choosing: bool = False) -> dict[str, Any]:
    """Only what the seat could see. While choosing, a card that can lead is a button."""
    view, seats = moment.view, context["seats"]
    hand = in_order(view.hand, getattr(context["user"], "sort_by", "suit"))
    return {
        "view": view,
        "others": [(seats[seat], view.counts[seat]) for seat in moment.others],
        "hand": [(card, moment.plays_of(card) if choosing else []) for card in hand],
        "choosing": choosing,
        "picked": context.get("picked"),
    }


@register.inclusion_tag("reviews/progress.html", takes_context=True)
def progress_of(context: template.Context, player: Player) -> dict[str, Any]:
    own = context["user"] == player
    found = progress(player, own)
    if not found.accuracies:
        return {"own": own}
    latest = min(AVERAGED_MATCHES, len(found.accuracies))
    return {"own": own, "progress": found, "chart": accuracy_chart(found), "latest": latest}
