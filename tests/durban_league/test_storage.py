import pytest
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from durban_league.data import storage


def test_a_removed_features_migration_is_not_taken_for_a_later_releases(db):
    recorder = MigrationRecorder(connection)
    recorder.record_applied("gone", "0001_initial")
    storage.refuse_unusable()
    recorder.record_applied("games", "9999_later")
    with pytest.raises(CommandError, match=r"later release .*games\.9999_later"):
        storage.refuse_unusable()
