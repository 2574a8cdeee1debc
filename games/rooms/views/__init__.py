"""Getting a game: the home page, rooms and quick match."""
