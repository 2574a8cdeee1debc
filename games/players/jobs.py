from datetime import datetime

from accounts.sessions import drop_sessions_of_the_deleted
from common.jobs import BACKGROUND, job


@job(queue_name=BACKGROUND)
def drop_sessions(since: str) -> None:
    """Finding a deleted player's sessions means reading every session, which is too slow for a page."""
    drop_sessions_of_the_deleted(datetime.fromisoformat(since))
