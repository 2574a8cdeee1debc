from durban_league.jobs import SLOW, job
from games.standings.ratings import rate_some


@job(queue_name=SLOW)
def rate_onwards(preset: str, first: int) -> None:
    """Rate every match from that sequence number again, a few in each job."""
    if (following := rate_some(preset, first)) is not None:
        rate_onwards.enqueue(preset, following)
