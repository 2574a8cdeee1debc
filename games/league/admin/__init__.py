from games.league.admin import clubs, events

__all__ = ["clubs", "events"]
