from django.contrib import admin
from django.urls import include, path

from accounts.views import admin_login

urlpatterns = [
    path("", include("games.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/login/", admin_login),
    path("admin/", admin.site.urls),
]

handler500 = "durban_league.outage.server_error"
