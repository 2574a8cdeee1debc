from django.urls import path

from games.league.scorepad import views

urlpatterns = [
    path("scorepad/", views.scorepad, name="scorepad"),
    path("scorepad/session/", views.session, name="scorepad_session"),
    path("events/<int:pk>/results/<slug:seating>/pad/", views.table_scorepad, name="table_scorepad"),
]
