"""Settings that can reach only scratch data, for benchmarks that use the site's code in their own process."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.core.management import call_command

from games.bench.plan import SITE_SETTINGS


@contextmanager
def scratch_site(database_url: str = "") -> Iterator[None]:
    for name in [name for name in os.environ if name.startswith(SITE_SETTINGS)]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            DURBAN_DATA_DIR=folder, DURBAN_PACE="0", DJANGO_SETTINGS_MODULE="durban_league.settings"
        )
        if database_url:
            os.environ["DATABASE_URL"] = database_url
        django.setup()
        call_command("migrate", verbosity=0)
        yield
