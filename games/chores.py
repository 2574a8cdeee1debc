from accounts.repeats import forget_old_submissions
from durban_league.jobs import chores
from games.friends.invitations import drop_lapsed
from games.live import bulletins
from games.moderation.reports import forget_old_reports
from games.players.guests import clear_guests
from games.rooms import tidy

chores.register(tidy.pass_on_ownership, seconds=5)
chores.register(tidy.close_stale_rooms, seconds=60)
chores.register(tidy.drop_old_tickets, seconds=600)
chores.register(bulletins.drop_old, seconds=60)
chores.register(clear_guests, seconds=3600)
chores.register(forget_old_submissions, seconds=600)
chores.register(drop_lapsed, seconds=5)
chores.register(forget_old_reports, seconds=3600)
