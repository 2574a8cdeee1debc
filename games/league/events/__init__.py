"""An event from its place on the calendar to its last game."""
