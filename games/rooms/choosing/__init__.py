"""Choosing what a room plays: its rules and its table."""
