"""From a file's bytes to results, with no database. A fault is a `Refused` that names its row and value."""
