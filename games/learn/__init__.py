"""Learn by playing: lessons of a few fixed positions, on the real table."""
