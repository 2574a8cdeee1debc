"""Running tables: the one write path, deadlines, and the HTML that goes to each socket."""

from games.live.api import (
    abort,
    close_sockets,
    database_away,
    finish,
    follow_pace,
    leave,
    open_log,
    play_out,
    resume,
    room_changed,
    show_ban,
    stage,
    suspend,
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
    "resume",
    "room_changed",
    "show_ban",
    "stage",
    "suspend",
]
