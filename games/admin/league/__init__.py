from games.admin.league import clubs, events

__all__ = ["clubs", "events"]
