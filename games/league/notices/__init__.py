"""Telling members what is on: changes to nights, the pinned notice, regulars and calendars."""
