"""Django empties the database after every transactional test. Its own way takes longer than most tests."""

from contextlib import contextmanager
from unittest.mock import patch

from django.apps import apps
from django.core.management.commands import flush
from django.db import connection, transaction


@contextmanager
def quickly():
    """Enter it with a new site's database. Those rows are put back, with the same ids, in place of
    sending `post_migrate` to make them again."""
    models = apps.get_models(include_auto_created=True)
    models = [model for model in models if model._meta.managed and not model._meta.proxy]
    rows = {model: list(model._base_manager.all()) for model in models}

    @transaction.atomic
    def put_back(*_):
        for model in models:
            model._base_manager.bulk_create(rows[model], ignore_conflicts=True)

    with (
        patch.object(flush, "emit_post_migrate_signal", put_back),
        patch.object(flush, "sql_flush", _deletes),
    ):
        yield


def _deletes(*_, **__):
    """PostgreSQL's TRUNCATE makes a new file for every table and index."""
    names = connection.introspection.django_table_names(only_existing=True, include_views=False)
    tables = [connection.ops.quote_name(name) for name in sorted(names)]
    # The shared server may still be writing.
    lock = [f"LOCK TABLE {', '.join(tables)}"] if connection.vendor == "postgresql" else []
    return lock + [f"DELETE FROM {table}" for table in tables]
