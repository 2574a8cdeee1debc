"""Bringing in a night's results or a season's table from a spreadsheet."""
