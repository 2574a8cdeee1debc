from django.urls import path

from durban_league.hosting.views.setup import setup

urlpatterns = [
    path("setup/<str:token>/", setup, name="setup"),
]
