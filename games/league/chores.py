from common.jobs import chores
from games.league.imports import staging
from games.league.membership import links
from games.league.membership.clubs import follow_site_zone

chores.register(follow_site_zone, seconds=3600)
chores.register(links.drop_expired, seconds=3600)
chores.register(staging.clear_leftovers, seconds=600)
