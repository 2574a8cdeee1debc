"""What a table looks like from each seat, as HTML."""
