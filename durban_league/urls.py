from django.contrib import admin
from django.urls import include, path

from accounts.views import admin_login
from durban_league.download import download_backup
from games.players.views.other_browser import take_seat

urlpatterns = [
    path("", include("games.urls")),
    path("", include("durban_league.hosting.urls")),
    path("accounts/", include("accounts.urls")),
    path("moved/<str:token>/", take_seat, name="moved_guest"),
    path("admin/login/", admin_login),
    path("admin/backup/", download_backup, name="download_backup"),
    path("admin/", admin.site.urls),
]

handler500 = "durban_league.outage.server_error"
