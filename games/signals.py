"""What features listen to. Each is sent inside the transaction that it reports, so a receiver writes rows or
queues a job, and does nothing slow."""

from django.dispatch import Signal

# `match_id`. The last entry is stored, but there are no places yet. Every table's moves wait for receivers.
match_ended = Signal()

# `match`. Its participants have their scores and, unless it was aborted, their places. Sent once a match.
match_counted = Signal()

# `match`. Staff are asked whether to void or abort it. A receiver returns what else that would do, or "".
match_to_void = Signal()

# `match`. Staff have taken it out of the standings.
match_voided = Signal()

# `match_id`, `seat`, and the Unix times `began` and `due`. A person's turn has begun in a slow game. Every
# table's moves wait for receivers.
turn_began = Signal()
