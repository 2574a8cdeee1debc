"""Tables for people outside the page: as text, and by a read-only link."""
