"""Finding a room, or people to play."""
