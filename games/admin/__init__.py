from django.contrib import admin

from games.admin import league, matches, moderation, players, rooms

__all__ = ["league", "matches", "moderation", "players", "rooms"]

admin.site.site_header = admin.site.site_title = "Durban League admin"
# The lists need the width that the sidebar would take.
admin.site.enable_nav_sidebar = False
