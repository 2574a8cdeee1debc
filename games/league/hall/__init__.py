"""Running a night that is played in a hall, with real cards."""
