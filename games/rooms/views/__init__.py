"""Getting to a table: the home page, rooms and quick match."""
