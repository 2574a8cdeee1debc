"""Demo data, for trying the site."""
