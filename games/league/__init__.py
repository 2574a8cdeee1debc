"""Clubs, their events and their seasons. docs/league.md gives the rules."""
