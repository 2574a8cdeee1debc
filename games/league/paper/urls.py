from django.urls import path

from games.league.paper import views

urlpatterns = [
    path("clubs/<slug:slug>/events/add-past/", views.add_past, name="event_add_past"),
    path("events/<int:pk>/sheet/", views.printed_sheet, name="event_sheet"),
    path("events/<int:pk>/type-in/", views.type_in, name="event_type_in"),
]
