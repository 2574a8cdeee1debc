"""A match's log: the position that follows from it, and the one way to add to it."""
