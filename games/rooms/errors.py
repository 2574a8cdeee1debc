class Refused(Exception):
    """The room can't do that now. The message is written for the player who asked."""


class NotAllowed(Refused):
    """It is not this person's to do."""
