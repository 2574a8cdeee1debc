from django.urls import path

from games.league.imports import views

urlpatterns = [
    path("", views.upload, name="club_import"),
    path("<int:pk>/", views.preview, name="club_import_preview"),
    path("stored/<int:pk>/undo/", views.undo, name="club_import_undo"),
]
