"""Commands given before the site has ever been served."""

from importlib.metadata import version

import pytest

from tests.support.commands import manage, own_data


@pytest.mark.long
def test_the_first_admin_can_be_made_at_once(tmp_path):
    made = manage("createsuperuser", "--noinput", "--username=Boss", "--email=", env=own_data(tmp_path))
    assert "created successfully" in made.stdout


def test_rebuild_says_that_there_is_nothing_there(tmp_path):
    assert "The database is empty" in manage("rebuild", env=own_data(tmp_path)).stderr


def test_the_version_is_the_projects_own():
    assert manage("--version").stdout.strip() == version("durban-league")
