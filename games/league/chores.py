from common.jobs import chores
from games.league.membership.clubs import follow_site_zone

chores.register(follow_site_zone, seconds=3600)
