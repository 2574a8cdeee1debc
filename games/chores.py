from common.jobs import chores
from games.live.messaging import bulletins, notes
from games.players.guests import clear_guests
from games.rooms import housekeeping

chores.register(housekeeping.transfer_ownership, seconds=5)
chores.register(housekeeping.close_stale_rooms, seconds=60)
chores.register(housekeeping.drop_old_tickets, seconds=600)
chores.register(bulletins.drop_old, seconds=60)
chores.register(notes.drop_old, seconds=3600)
chores.register(clear_guests, seconds=3600)
