"""The daily deal: one match, the same for everyone, once a day."""
