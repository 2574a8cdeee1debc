class Refused(Exception):
    """That can't be done now, and nothing changed. The message is written for the player who asked."""


class NotAllowed(Refused):
    """It is not this person's to do."""
