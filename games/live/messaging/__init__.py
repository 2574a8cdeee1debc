"""Reaching a player's open pages, and knowing who has one open."""
