"""What every other package may use. It knows nothing of accounts or of the game."""
