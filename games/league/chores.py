from common.jobs import chores
from games.league.clubs import follow_site_zone

chores.register(follow_site_zone, seconds=3600)
