"""Recovery codes, with which a player sets a new password without e-mail."""
