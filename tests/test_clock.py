import time

from django.utils import timezone

from tests.support.clock import START
from tests.support.commands import manage, own_data


def test_the_suite_and_the_commands_that_it_starts_share_one_fixed_day(tmp_path):
    before = time.time()
    there = manage(
        "shell", "-v0", "-c", "import time; print(time.time())", env=own_data(tmp_path), check=True
    )
    assert before < float(there.stdout) < time.time()
    assert timezone.localdate() == START.date()
