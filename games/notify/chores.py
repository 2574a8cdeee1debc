from common.jobs import chores
from games.notify.jobs import forget_old_receipts
from games.notify.subscriptions import drop_logged_out
from games.notify.turns import queue_reminders

chores.register(queue_reminders, seconds=30)
chores.register(drop_logged_out, seconds=3600)
chores.register(forget_old_receipts, seconds=3600)
