from typing import Any

from django.db.models import F

from accounts.models import Player
from games.models import Participant
from games.players.hooks import PlayerHooks, register
from games.reviews.asking import review_history_when_idle
from games.reviews.models import SeatReview, Slip


@register
class ReviewHooks(PlayerHooks):
    """Its rows belong to seats, so they follow a guest's matches into an account."""

    def merge(self, guest: Player, player: Player) -> None:
        review_history_when_idle(guest)

    def export(self, player: Player) -> dict[str, Any]:
        def listed(model: type[SeatReview | Slip], *fields: str) -> list[Any]:
            theirs = model.objects.filter(participant__player=player).order_by("-participant")
            return list(theirs.values(*fields, match=F("participant__match__slug")))

        seats = Participant.objects.filter(player=player, match__review__version__gt=0).order_by("-pk")
        reviewed = seats.values_list("match__slug", "seat", "match__review__findings").iterator(100)
        return {
            "verdicts": [
                {"match": slug, "moves": [move for move in findings["moves"] if move["seat"] == seat]}
                for slug, seat, findings in reviewed
            ],
            "reviews": listed(SeatReview, "accuracy", "verdict", "weight", "slips"),
            "mistakes_to_practise": listed(Slip, "at", "tried_at", "mended"),
        }

    def delete(self, player: Player) -> None:
        """A review stays with its match, which is the other players' too."""
        Slip.objects.filter(participant__player=player).delete()
