from accounts.repeats import forget_old_submissions
from common.jobs import chores

chores.register(forget_old_submissions, seconds=600)
