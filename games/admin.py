from django.contrib import admin

from games.players.admin import players
from games.rooms.admin import rooms
from games.standings import admin as matches

__all__ = ["matches", "players", "rooms"]

admin.site.site_header = admin.site.site_title = "Durban League admin"
# The lists need the width that the sidebar would take.
admin.site.enable_nav_sidebar = False
