"""What changes a room. Each function is one transaction, and raises Refused with a message for the player."""

from games.rooms.choosing.partners import choose_side, redraw_sides, team_up
from games.rooms.choosing.setup import Setup
from games.rooms.closing import abort_match, close
from games.rooms.dealing.readiness import NotDealt
from games.rooms.dealing.rematches import rematch, reopen, withdraw
from games.rooms.dealing.starting import start
from games.rooms.opening import change_settings, create, deal_table, play_now
from games.rooms.seating import add_bot, confirm, expel, join, leave, remove, set_bot_level

__all__ = [
    "NotDealt",
    "Setup",
    "abort_match",
    "add_bot",
    "change_settings",
    "choose_side",
    "close",
    "confirm",
    "create",
    "deal_table",
    "expel",
    "join",
    "leave",
    "play_now",
    "redraw_sides",
    "rematch",
    "remove",
    "reopen",
    "set_bot_level",
    "start",
    "team_up",
    "withdraw",
]
