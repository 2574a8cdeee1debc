from django.urls import path

from games.moderation.views import host, reports

urlpatterns = [
    path("privacy/", host.privacy, name="privacy"),
    path("robots.txt", host.robots, name="robots"),
    path("players/<str:username>/report/", reports.player, name="report_player"),
    path("friends/with/<str:handle>/report/", reports.person, name="report_person"),
    path("t/<str:code>/report/", reports.room, name="report_in_room"),
    path("m/<slug:slug>/report/", reports.match, name="report_in_match"),
    path("clubs/<slug:slug>/report/", reports.club, name="report_club"),
]
