from django.contrib import admin

from games.admin import matches, players, rooms

__all__ = ["matches", "players", "rooms"]

admin.site.site_header = admin.site.site_title = "Durban League admin"
# With four lists it adds nothing, and the lists need its width.
admin.site.enable_nav_sidebar = False
