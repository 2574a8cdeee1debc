from django.contrib import admin

from games.admin import league, matches, players, rooms

__all__ = ["league", "matches", "players", "rooms"]

admin.site.site_header = admin.site.site_title = "Durban League admin"
# With four lists it adds nothing, and the lists need its width.
admin.site.enable_nav_sidebar = False
