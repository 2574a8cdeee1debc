"""Entering a table's result, disputing it, correcting it, and adjusting points."""
