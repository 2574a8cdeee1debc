"""The coach's reviews of stored matches, and what a player learns from them over time."""
