"""The knockout: the better half of each table goes through, until one table is left."""
