from common.jobs import chores
from games.friends.invitations import drop_lapsed

chores.register(drop_lapsed, seconds=5)
