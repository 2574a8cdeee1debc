"""A night on paper: the printed sheet, and typing its results in afterwards."""
