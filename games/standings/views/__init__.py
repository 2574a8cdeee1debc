"""Leaderboards, profiles and finished matches."""
