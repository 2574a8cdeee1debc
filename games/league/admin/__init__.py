from games.league.admin import clubs, corrections, events

__all__ = ["clubs", "corrections", "events"]
