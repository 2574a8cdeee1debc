from django.urls import include, path

from games.league.notices import views

in_a_series = [
    path("", views.nights, name="series"),
    path("every-week/", views.every_week, name="series_every_week"),
    path("<int:week>/edit/", views.edit_night, name="series_edit_night"),
    path("<int:week>/cancel/", views.cancel_night, name="series_cancel_night"),
]

urlpatterns = [
    path("clubs/<slug:slug>/organise/", views.organise, name="club_organise"),
    path("clubs/<slug:slug>/weekly/<int:series>/", include(in_a_series)),
    path("clubs/<slug:slug>/calendar/", views.subscribe, name="club_calendar"),
    path("clubs/<slug:slug>/calendar.ics", views.club_calendar, name="club_calendar_file"),
    path("calendars/<slug:secret>.ics", views.subscribed_calendar, name="subscribed_calendar"),
    path("events/<int:pk>/put-back/", views.put_back, name="event_put_back"),
]
