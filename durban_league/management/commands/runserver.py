import os
import sys
from functools import partial
from typing import Any

from django.core.management import CommandError
from django.core.management.commands import runserver
from django.db import connection
from django.utils import autoreload

from durban_league.data import storage
from durban_league.hosting import first_admin
from durban_league.server import job_process, network, worker


class Command(runserver.Command):
    help = "Serves the site for development: debug pages, and a restart whenever the code changes."
    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        if not options["skip_checks"]:
            self.check()
        try:
            with network.listen(self.addr, int(self.port)) as listener, storage.claimed():
                storage.migrate()
                on_ready = partial(network.print_banner, listener, first_admin.offer_link())
                connection.close()
                with job_process.kept_running():
                    # Under the reloader this is not the main thread, which alone may handle signals.
                    worker.run(listener, on_ready, not options["use_reloader"])
        except CommandError as error:
            self.stderr.write(str(error))
            sys.stderr.flush()
            os._exit(1)  # sys.exit would end only this thread
