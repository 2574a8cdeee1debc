from django.dispatch import Signal

# A browser that was logged in as `previous`, under `session_key`, is now logged in as `player` under a new
# key. They are the same person when a guest signs up.
login_replaced = Signal()

# Every login of `user` has ended but that of `request`, whose session has a new key.
other_logins_ended = Signal()

# A `guest` has been renamed, because they met someone with the same name.
guest_renamed = Signal()
