"""From a room to a match, and on to the next."""
