from django.dispatch import Signal

# `room`. Sent inside the transaction that changed its settings.
settings_changed = Signal()
