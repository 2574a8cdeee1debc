"""Django's PostgreSQL backend, made quicker to notice that the database is down, and that it is back."""

import selectors
import time
from typing import Any

from django.db.backends.postgresql import base
from psycopg_pool import PoolTimeout

# Fail at once for this long after a timeout, so that the thread that waited can clear its backlog.
FAIL_FAST_SECONDS = 0.5


def is_closed(connection: Any) -> bool:
    """An idle connection is readable only if the server has closed it. The pool's own check would cost a
    round trip for every move, and sleep for seconds between dead connections."""
    with selectors.DefaultSelector() as selector:
        selector.register(connection, selectors.EVENT_READ)
        return bool(selector.select(0))


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any
    # A circuit breaker for all threads. While the database is down one waits and the rest fail at once;
    # otherwise a thousand tables would each wait their turn to be refused.
    refusing_until = 0.0

    def get_new_connection(self, conn_params: Any) -> Any:
        if not self.pool:
            return super().get_new_connection(conn_params)
        if time.monotonic() < DatabaseWrapper.refusing_until:
            raise PoolTimeout("the database is still away")
        if DatabaseWrapper.refusing_until:
            DatabaseWrapper.refusing_until = time.monotonic() + self.pool.timeout
        try:
            while is_closed(connection := super().get_new_connection(conn_params)):
                connection.close()
                self.pool.putconn(connection)
        except PoolTimeout:
            DatabaseWrapper.refusing_until = time.monotonic() + FAIL_FAST_SECONDS
            raise
        DatabaseWrapper.refusing_until = 0.0
        return connection
