from django.urls import path

from games.league.corrections import result_views, views

EVENT, SEASON = {"of": "event"}, {"of": "season"}

urlpatterns = [
    path("events/<int:pk>/results/<slug:seating>/", result_views.table_result, name="table_result"),
    path("events/<int:pk>/settle/", views.settle, name="event_settle"),
    path("events/<int:pk>/tables/<int:table>/correct/", views.correct, name="event_correct"),
    path("events/<int:pk>/corrections/", views.correction_list, EVENT, name="event_corrections"),
    path("events/<int:pk>/corrections/points/", views.adjust, EVENT, name="event_adjust"),
    path("events/<int:pk>/corrections/undo/", views.undo, EVENT, name="event_undo"),
    path("seasons/<int:pk>/corrections/", views.correction_list, SEASON, name="season_corrections"),
    path("seasons/<int:pk>/corrections/points/", views.adjust, SEASON, name="season_adjust"),
    path("seasons/<int:pk>/corrections/undo/", views.undo, SEASON, name="season_undo"),
]
