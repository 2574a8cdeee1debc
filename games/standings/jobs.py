from collections.abc import Collection

from common.jobs import BACKGROUND, job
from games.models import Participant
from games.standings.ratings import rate_some
from games.standings.tallies import retally

# A history of up to this many seats is quick enough to recompute inside the caller's transaction.
SHORT_HISTORY = 60


@job(queue_name=BACKGROUND)
def rate_onwards(preset: str, first: int) -> None:
    """Rate every match from that sequence number again, a few in each job."""
    if (following := rate_some(preset, first)) is not None:
        rate_onwards.enqueue(preset, following)


@job(queue_name=BACKGROUND)
def retally_player(player_id: int) -> None:
    retally([player_id])


def retally_soon(player_ids: Collection[int]) -> None:
    """Recompute these players' statistics and wins: now if that is quick, and otherwise in jobs."""
    if Participant.objects.filter(player__in=player_ids).order_by()[SHORT_HISTORY:].exists():
        for player_id in player_ids:
            retally_player.enqueue(player_id)
    else:
        retally(player_ids)
