from common.jobs import chores
from games.moderation.reports import forget_old_reports

chores.register(forget_old_reports, seconds=3600)
