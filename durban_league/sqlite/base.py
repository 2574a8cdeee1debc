"""Django's SQLite backend, with a right of way for the thread that holds the write lock.

Every table's moves wait for that lock. Its holder would otherwise share the interpreter with every page that
is being drawn, and hold the lock several times as long.
"""

import time
from collections.abc import Callable
from threading import Event
from typing import Any, ClassVar, NamedTuple

from django.db.backends.sqlite3 import base

# Seconds. A transaction that lasts longer, such as a rebuild's, no longer holds up readers.
RIGHT_OF_WAY = 0.1


class Claim(NamedTuple):
    holder: "DatabaseWrapper"
    until: float
    done: Event


class DatabaseWrapper(base.DatabaseWrapper):
    claim: ClassVar[Claim | None] = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._give_way)

    def _give_way(self, execute: Callable[..., Any], *query: Any) -> Any:
        if (claim := self.claim) and claim.holder is not self:
            claim.done.wait(max(claim.until - time.monotonic(), 0))
        return execute(*query)

    def _start_transaction_under_autocommit(self) -> None:
        super()._start_transaction_under_autocommit()  # type: ignore[misc]
        DatabaseWrapper.claim = Claim(self, time.monotonic() + RIGHT_OF_WAY, Event())

    def commit(self) -> None:
        self._let_go()
        super().commit()

    def rollback(self) -> None:
        self._let_go()
        super().rollback()

    def _let_go(self) -> None:
        # While the lock is still ours, so that this cannot wipe out the next holder's claim.
        if (claim := self.claim) and claim.holder is self:
            DatabaseWrapper.claim = None
            claim.done.set()
