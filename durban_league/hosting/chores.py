from common.jobs import chores
from durban_league.hosting import watch

chores.register(watch.check_from_job_process, seconds=watch.CHECK_SECONDS)
