"""The pages of clubs, events and seasons."""
