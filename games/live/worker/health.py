"""What one worker knows of its database and its clock, so that no player loses a turn to either."""

import logging
import time

from games.live.worker import database

logger = logging.getLogger(__name__)

# If the wall clock jumps by more seconds than this against the monotonic clock, someone has set it.
STEP = 1.0
# A disk that is nearly full takes one write and refuses the next, so one success is not a recovery.
SUCCESSES_TO_RECOVER = 3


class Health:
    def __init__(self) -> None:
        # A turn that began before this lost time through no fault of its player.
        self.last_outage_at = time.time()
        self.database_away = False
        self.database_silent = False  # queries hang instead of failing
        self._successes = 0
        self._offset = time.time() - time.monotonic()

    def now(self) -> float:
        """The wall clock. A jump either way counts as an outage, since it makes running deadlines wrong."""
        now = time.time()
        before, self._offset = self._offset, now - time.monotonic()
        if abs(self._offset - before) > STEP:
            logger.warning("The clock was stepped by %+.0f s", self._offset - before)
            self.last_outage_at = now
        self.last_outage_at = min(self.last_outage_at, now)
        return now

    def note_outage(self, cause: object) -> None:
        if not self.database_away:
            logger.error("The database is away: %s", cause)
        self.last_outage_at, self.database_away, self._successes = self.now(), True, 0

    def note_failure(self, error: BaseException, what: str) -> None:
        if isinstance(error, database.AWAY):
            self.note_outage(error)
        else:
            logger.error("%s failed", what, exc_info=error)

    def note_success(self) -> None:
        self._successes += 1
        if self.database_away and self._successes >= SUCCESSES_TO_RECOVER:
            logger.info("The database is back")
            self.database_away = False
