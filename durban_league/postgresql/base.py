"""Django's PostgreSQL backend, quicker to get over a restart of the database.

The pool's own check costs a round trip for every move, and sleeps for seconds between dead connections.
"""

import selectors
from typing import Any

from django.db.backends.postgresql import base


def hung_up(connection: Any) -> bool:
    """An idle connection has nothing to say, except goodbye."""
    with selectors.DefaultSelector() as selector:
        selector.register(connection, selectors.EVENT_READ)
        return bool(selector.select(0))


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any

    def get_new_connection(self, conn_params: Any) -> Any:
        connection = super().get_new_connection(conn_params)
        while self.pool and hung_up(connection):
            connection.close()
            self.pool.putconn(connection)
            connection = super().get_new_connection(conn_params)
        return connection
