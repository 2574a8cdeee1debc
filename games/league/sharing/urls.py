from django.urls import path

from games.league.sharing import views

urlpatterns = [
    path("events/<int:pk>/share/", views.share_event, name="event_share"),
    path("seasons/<int:pk>/share/", views.share_season, name="season_share"),
    path("clubs/<slug:slug>/tables-link/", views.change_link, name="club_tables_link"),
    path("shared/<slug:secret>/", views.shared_tables, name="shared_tables"),
    path("shared/<slug:secret>/seasons/<int:pk>/", views.shared_season, name="shared_season"),
    path("shared/<slug:secret>/events/<int:pk>/", views.shared_event, name="shared_event"),
]
