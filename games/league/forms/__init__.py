"""Reading a club, an event or a season from a form. Organisers and staff use the same ones."""
