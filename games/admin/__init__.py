from games.admin import matches, players, rooms

__all__ = ["matches", "players", "rooms"]
