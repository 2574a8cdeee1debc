from common.jobs import chores
from durban_league.data import daily

chores.register(daily.back_up, seconds=600)
