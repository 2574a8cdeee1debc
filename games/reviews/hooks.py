from typing import Any

from django.db.models import F

from accounts.models import Player
from games.players.hooks import PlayerHooks, register
from games.reviews.asking import review_when_idle
from games.reviews.models import SeatReview, Slip
from games.reviews.progress import unreviewed


@register
class ReviewHooks(PlayerHooks):
    """Its rows belong to seats, so they follow a guest's matches into an account."""

    def merge(self, guest: Player, player: Player) -> None:
        for match in unreviewed(guest):
            review_when_idle(match)

    def export(self, player: Player) -> dict[str, Any]:
        def listed(model: type[SeatReview | Slip], *fields: str) -> list[Any]:
            theirs = model.objects.filter(participant__player=player).order_by("-participant")
            return list(theirs.values(*fields, match=F("participant__match__slug")))

        return {
            "reviews": listed(SeatReview, "accuracy", "slips"),
            "mistakes_to_practise": listed(Slip, "at", "tried_at", "mended"),
        }

    def delete(self, player: Player) -> None:
        """A review stays with its match, which is the other players' too."""
        Slip.objects.filter(participant__player=player).delete()
