"""Running tables: the one write path, deadlines, fan-out and fragments. See docs/architecture.md."""

from games.live.api import (
    abort,
    close_sockets,
    database_away,
    finish,
    follow_pace,
    leave,
    open_log,
    play_out,
    room_changed,
    show_ban,
    stage,
)

__all__ = [
    "abort",
    "close_sockets",
    "database_away",
    "finish",
    "follow_pace",
    "leave",
    "open_log",
    "play_out",
    "room_changed",
    "show_ban",
    "stage",
]
