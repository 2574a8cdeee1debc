from games.admin import rooms

__all__ = ["rooms"]
