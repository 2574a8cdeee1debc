"""Django's PostgreSQL backend, quicker to see that the database has gone and that it is back."""

import selectors
import time
from typing import Any

from django.db.backends.postgresql import base
from psycopg_pool import PoolTimeout

# After a wait in vain, so that the thread that waited can clear its own queue.
RESPITE_SECONDS = 0.5


def hung_up(connection: Any) -> bool:
    """An idle connection has nothing to say, except goodbye. The pool's own check would cost a round trip
    for every move, and sleep for seconds between dead connections."""
    with selectors.DefaultSelector() as selector:
        selector.register(connection, selectors.EVENT_READ)
        return bool(selector.select(0))


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any
    # Shared by all threads. While the database is away one waits for it and the rest fail at once;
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
            while hung_up(connection := super().get_new_connection(conn_params)):
                connection.close()
                self.pool.putconn(connection)
        except PoolTimeout:
            DatabaseWrapper.refusing_until = time.monotonic() + RESPITE_SECONDS
            raise
        DatabaseWrapper.refusing_until = 0.0
        return connection
