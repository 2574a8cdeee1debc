"""Making calls race, each on its own thread and database connection."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from games.refusals import Refused


def at_once(*calls):
    """Each call's result, or its refusal."""
    line = Barrier(len(calls))

    def run(call):
        try:
            connection.ensure_connection()
            line.wait()
            return call()
        except Refused as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
