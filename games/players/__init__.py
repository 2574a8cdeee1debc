"""What happens to a player's seats, sockets and matches when something happens to their account."""
