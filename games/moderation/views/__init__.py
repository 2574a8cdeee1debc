"""Reporting, and the pages that speak for the host."""
