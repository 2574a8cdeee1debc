from django.dispatch import Signal

# With `event` and `entrants` (a list of players), inside a transaction, once: ten minutes before the start,
# or as soon as it is known that the start is nearer than that.
event_starting = Signal()

# With `event`, under its club's lock: it is the soonest night of its series. It may be sent more than once.
night_is_next = Signal()

# With `seasons`, under their club's lock: their tables, or who in them is still a member, may have changed.
contenders_changed = Signal()
